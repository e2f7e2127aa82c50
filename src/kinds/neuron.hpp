// What the kinds of single threshold neuron share: how they are read, answer and are described.
#pragma once

#include "lesson/keys.hpp"
#include "lesson/lesson.hpp"
#include "model/margin.hpp"

namespace perceptrace {

/// Gives the model its shape and its wording.
void read_neuron(const ModelFields& fields, const Lesson& lesson, Model& model);
std::vector<Decimal> read_weights(const Field& field, const Words& inputs);
AtZero read_at_zero(const ModelFields& fields, const Lesson& lesson);
/// The same as read_neuron(), with at_zero, learn_bias and the start: zero, given or drawn.
void read_learning_neuron(const ModelFields& fields, const Lesson& lesson, Random& random,
                          Model& model);

/// y, given z.
template <class Number>
int answer_of(const Model& model, const Number& z, int target) {
  if (!model.margin) return step_function(z, model.at_zero, model.labels, target);
  const Rule rule{model.labels, model.at_zero};
  if constexpr (std::is_same_v<Number, double>) {
    return step_with_band(z, model.margin->to_double(), rule, target);
  } else {
    return step_with_band(Decimal(z), *model.margin, rule, target);
  }
}

/// The same for packed weights, which find the sign of z sooner than z.
int answer_of(const Model& model, const auto& weights, std::size_t row, int target) {
  if (model.margin && model.at_zero == AtZero::undecided)
    return answer_of(model, weights.z(row), target);
  return step_function(weights.side(row), model.at_zero, model.labels, target);
}

/// For Kind::sort_rows(). Targets matter only where a tie counts as a mistake.
std::vector<int> neuron_labels(const Model& model, const Mean& kept, const Matrix& x,
                               std::span<const std::int8_t> targets = {});

Answerer neuron_answerer(const Model& model, const Parameters& parameters,
                         Arithmetic arithmetic = Arithmetic::exact);

/// "z = w·x + b. It answers 1 if z ≥ 0, and 0 otherwise."
Definitions::Line firing_rule(const Voice& voice, const Model& model,
                              const std::string& weighing = "");
/// What becomes of the bias or the threshold when the weights are pushed by `push`.
std::string offset_rule(const Voice& voice, const Model& model, const std::string& push);

}  // namespace perceptrace
