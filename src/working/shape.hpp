// How a model's units and parameters are laid out.
#pragma once

#include <cstdint>
#include <vector>

#include "number/numbers.hpp"

namespace perceptrace {

/// Unit after unit, and layer after layer: each one's weights, and then its bias.
using Parameters = Numbers;

/// A unit or, with `input`, one of its parameters.
struct Place {
  std::uint32_t layer = 0;
  std::uint32_t unit = 0;
  std::uint32_t input = 0;
  bool is_bias = false;
};

struct Shape {
  /// The count of inputs, then of the units in each layer. A single neuron is one layer of one.
  std::vector<std::size_t> widths;

  std::size_t inputs() const { return widths.front(); }
  std::size_t outputs() const { return widths.back(); }
  std::size_t layers() const { return widths.size() - 1; }
  std::size_t units_in(std::size_t layer) const { return widths[layer + 1]; }
  std::size_t inputs_to(std::size_t layer) const { return widths[layer]; }

  /// Where a unit's weights begin among the parameters.
  std::size_t first_of(std::size_t layer, std::size_t unit) const {
    std::size_t before = unit * (widths[layer] + 1);
    for (std::size_t earlier = 0; earlier < layer; ++earlier)
      before += units_in(earlier) * (inputs_to(earlier) + 1);
    return before;
  }
  std::size_t bias_of(std::size_t layer, std::size_t unit) const {
    return first_of(layer, unit) + inputs_to(layer);
  }
  std::size_t parameters() const { return first_of(layers(), 0); }

  /// Of the first parameters, up to that many.
  std::vector<Place> places(std::size_t most = SIZE_MAX) const {
    std::vector<Place> all;
    for (std::uint32_t layer = 0; layer < layers(); ++layer) {
      for (std::uint32_t unit = 0; unit < units_in(layer); ++unit) {
        for (std::uint32_t input = 0; input <= inputs_to(layer) && all.size() < most; ++input)
          all.push_back({layer, unit, input, input == inputs_to(layer)});
      }
    }
    return all;
  }
};

/// A single neuron's parameters as a line, and back.
inline Line line_of(const Parameters& parameters) {
  Line line{parameters.all_exact(), parameters.exact(parameters.size() - 1)};
  line.weights.pop_back();
  return line;
}
inline Parameters parameters_of(Line line) {
  line.weights.push_back(std::move(line.bias));
  return Parameters(std::move(line.weights));
}

}  // namespace perceptrace
