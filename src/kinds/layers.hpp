// What the kinds that have layers share: how a layer is read, and how it is written in a trace.
#pragma once

#include "lesson/keys.hpp"
#include "lesson/lesson.hpp"

namespace perceptrace {

/// Of the last layer's units: the lesson's outputs or, for a model that picks one, its classes.
Words output_names(const Lesson& lesson, const Model& model);

/// Completes an answer whose outputs are the scores of classes.
void pick_winner(Answer& answer);

/// `definition` is where the schema describes one layer.
Key layers_key(std::string example, const std::string& definition);

/// Adds a layer of that many units to the model's shape, and names them. Returns its count of
/// inputs.
std::size_t add_layer(const Fields& layer, std::size_t units, std::size_t layers,
                      const Lesson& lesson, Model& model);
std::vector<Decimal> read_unit_weights(const Field& field, std::size_t inputs);

/// A layer's parameters: zero, given or drawn. All of its weights are drawn before any of its
/// biases.
std::vector<Decimal> read_layer_start(const Field& weights, const Field& biases, std::size_t units,
                                      std::size_t inputs, Random& random);

/// The symbols of the quantities that each unit has.
using Symbols = std::vector<const Symbol*>;
/// Gives the method "layers" and "y" in JSON, and columns for each unit in a table.
void list_units(Method& method, const Shape& shape, const Symbols& symbols);

}  // namespace perceptrace
