// Reads a formula, such as "q = x + y; f = q*z", as a graph.
#pragma once

#include "json/field.hpp"
#include "model/graph.hpp"

namespace perceptrace {

/// Whether x1, x2 and so on name the inputs by their places. They never do where an input is itself
/// called so, since a forgotten x2 would then be taken for another input.
enum class Naming { by_name, or_by_place };

/// Its variables are among the inputs. Nodes that the formula leaves unnamed are v1, v2 and so on,
/// and a last one is f.
Graph read_formula(const Field& formula, const Words& inputs, Naming naming);

}  // namespace perceptrace
