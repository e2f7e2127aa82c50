// Runs a graph on one row of numbers, and names whatever has no value there.
#pragma once

#include <optional>

#include "message/message.hpp"
#include "model/graph.hpp"

namespace perceptrace {

std::vector<Real> values_at(const Graph& graph, const std::vector<Decimal>& row);

/// Why the first node that has no value has none, such as a division by zero.
std::optional<Message> missing_value(const Graph& graph, const std::vector<Real>& values);
/// The same for the gradients.
std::optional<Message> missing_slope(const Graph& graph,
                                     const std::vector<Gradient<Real>>& gradients);

/// How a node is made, by the names of its operands: "q×z".
std::string recipe_of(const Graph& graph, std::size_t node);

}  // namespace perceptrace
