// Reads the models that have layers: circuits and networks.
#pragma once

#include "json/field.hpp"
#include "lesson/lesson.hpp"

namespace perceptrace {

const Words& activation_names();

/// Each also gives the model the names of its units, by layer.
void read_circuit(const Fields& fields, const Lesson& lesson, Model& model);
void read_network(const Fields& fields, const Lesson& lesson, Random& random, Model& model);

/// Reads a layer's `weights` and `biases`, which must have the shape that the layer has.
void read_layer_values(const Field& weights, const Field& biases, Layer& layer, Random& random);

}  // namespace perceptrace
