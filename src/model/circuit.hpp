// Layers of McCulloch-Pitts neurons, wired by hand. Each layer's answers are the next one's inputs.
#pragma once

#include "model/mcculloch_pitts.hpp"

namespace perceptrace {

struct Circuit {
  /// What one layer worked out, unit by unit.
  struct Pass {
    std::vector<Decimal> z;
    std::vector<Decimal> a;
  };

  std::vector<std::vector<McCullochPitts>> layers;

  std::vector<Pass> forward(std::vector<Decimal> x, Labels labels) const {
    std::vector<Pass> passes;
    for (const std::vector<McCullochPitts>& layer : layers) {
      Pass& pass = passes.emplace_back();
      for (const McCullochPitts& unit : layer) {
        pass.z.push_back(unit.line.z(x));
        pass.a.emplace_back(unit.answer(x, labels));
      }
      x = pass.a;
    }
    return passes;
  }
};

}  // namespace perceptrace
