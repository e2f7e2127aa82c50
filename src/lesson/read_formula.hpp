// Reads a formula, such as "q = x + y; f = q*z", as a graph.
#pragma once

#include "json/field.hpp"
#include "model/graph.hpp"

namespace perceptrace {

/// Its variables are among the inputs, which x1, x2 and so on also name by their places. Nodes that
/// the formula leaves unnamed are v1, v2 and so on, and a last one is f.
Graph read_formula(const Field& formula, const Words& inputs);

}  // namespace perceptrace
