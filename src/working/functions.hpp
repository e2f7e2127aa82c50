// The functions that the rules in model/ call, for Terms.
#pragma once

#include <utility>
#include "model/activation.hpp"
#include "model/graph.hpp"
#include "model/multiclass.hpp"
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

template <class Choose, std::same_as<Term>... Others>
Term decide(const Choose& choose, const Term& first, const Others&... others) {
  return choice_among({first, others...}, [choose](auto numbers) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) { return choose(numbers[I]...); }
    (std::make_index_sequence<1 + sizeof...(Others)>());
  });
}

Term winner(const Terms& scores);
void find_pushes(const Terms& scores, const Term& best, const Term& target, Rivals rivals,
                 Terms& push);

inline const std::vector<std::string>& activation_names() {
  static const std::vector<std::string> names = {"sigmoid", "tanh", "relu", "linear", "softmax"};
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

/// The second argument of each share is Σ exp(z).
void softmax(const Terms& z, Terms& a);
/// Its first argument is the true class's share.
Term softmax_loss(std::span<const Term> targets, const Terms& z, const Terms& a);

// For graphs.
Term function_of(Operation f, const Term& a);
Term pow(const Term& a, const Term& b);
Term power_slope(const Term& a, const Term& b);
inline Term exponent_slope(const Term& a, const Term& power) {
  return call("{1}×log({0})", {a, power}, [](auto numbers) {
    return exponent_slope(Real::about(numbers[0]), Real::about(numbers[1])).to_double();
  });
}
Term larger(const Term& a, const Term& b);
Term one_if_above(const Term& a, const Term& b);
Term one_if_at_least(const Term& a, const Term& b);

/// How a formula calls it, or nothing for an operation that has a sign of its own.
std::string_view name_of(Operation operation);

}  // namespace perceptrace
