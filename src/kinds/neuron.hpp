// What the kinds of single threshold neuron share: how they are read, answer and are described.
#pragma once

#include "lesson/keys.hpp"
#include "lesson/lesson.hpp"

namespace perceptrace {

/// Gives the model its shape and its wording.
void read_neuron(const ModelFields& fields, const Lesson& lesson, Model& model);
std::vector<Decimal> read_weights(const Field& field, const Words& inputs);
/// The same as read_neuron(), with at_zero, learn_bias and the start: zero, given or drawn.
void read_learning_neuron(const ModelFields& fields, const Lesson& lesson, Random& random,
                          Model& model);

Answerer neuron_answerer(const Model& model, const Parameters& parameters,
                         Arithmetic arithmetic = Arithmetic::exact);

/// "z = w·x + b. It answers 1 if z ≥ 0, and 0 otherwise."
Definitions::Line firing_rule(const Voice& voice, const Model& model);
/// What becomes of the bias or the threshold when the weights are pushed by `push`.
std::string offset_rule(const Voice& voice, const Model& model, const std::string& push);

}  // namespace perceptrace
