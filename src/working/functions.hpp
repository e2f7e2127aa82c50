// The functions that the rules in model/ call, for Terms.
#pragma once

#include "model/activation.hpp"
#include "model/neuron.hpp"
#include "working/term.hpp"

namespace perceptrace {

inline Term step_function(const Term& z, AtZero at_zero, Labels labels, const Term& target) {
  return by_signs(z, target, [&](int side, int target_sign) {
    return step_function(side, at_zero, labels, target_sign > 0 ? labels.fire : labels.rest);
  });
}
inline Term step_function(const Term& z, AtZero at_zero, Labels labels, int target) {
  return step_function(z, at_zero, labels, Term(target));
}

inline const std::vector<std::string>& activation_names() {
  static const std::vector<std::string> names = {"sigmoid", "tanh", "relu", "linear"};
  return names;
}
inline const std::string& name_of(Activation f) {
  return activation_names()[static_cast<std::size_t>(f)];
}

inline Term activate(Activation f, const Term& z) {
  return call(f == Activation::linear ? "z" : name_of(f) + "(z)", {z},
              [f](const auto& values) { return activate(f, values[0]); });
}

inline Term cross_entropy(const Term& target, const Term& z, const Term& a) {
  return call("−({0}×ln {2} + (1 − {0})×ln(1 − {2}))", {target, z, a},
              [](const auto& values) { return cross_entropy(values[0], values[1], values[2]); });
}

}  // namespace perceptrace
