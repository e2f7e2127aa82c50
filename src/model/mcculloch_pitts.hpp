// McCulloch and Pitts's neuron (1943): weights and a threshold that a person chooses, for good.
#pragma once

#include <algorithm>
#include <vector>

#include "model/firing.hpp"
#include "number/line.hpp"

namespace perceptrace {

struct McCullochPitts {
  Line line;  // The bias is minus the threshold.
  AtZero at_zero = AtZero::fire;
  std::vector<std::size_t> veto;  // inputs that, when not 0, keep it from firing

  bool vetoed(const std::vector<Decimal>& x) const {
    return std::any_of(veto.begin(), veto.end(), [&](std::size_t i) { return x[i].sign() != 0; });
  }

  int answer(const std::vector<Decimal>& x, Labels labels) const {
    if (vetoed(x)) return labels.rest;
    return step_function(line.z(x).sign(), at_zero, labels, labels.fire);
  }
};

}  // namespace perceptrace
