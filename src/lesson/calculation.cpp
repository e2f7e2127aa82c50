#include "lesson/calculation.hpp"

#include "message/text.hpp"
#include "working/functions.hpp"

namespace perceptrace {
namespace {

std::string_view trouble_with(Operation operation, const Real& a, const Real& b) {
  if (operation == Operation::divide && b.sign() == 0) return "formula.by_zero";
  if (operation == Operation::power && a.sign() == 0) return "formula.by_zero";
  if (operation == Operation::log && a.sign() == 0) return "formula.log_zero";
  if (operation == Operation::log && a.sign() < 0) return "formula.log_negative";
  const bool is_root = operation == Operation::sqrt ||
                       (operation == Operation::power && b.decimal().trimmed().places() > 0);
  return is_root && a.sign() < 0 ? "formula.root_negative" : "formula.overflow";
}

enum class Depth { one_step, as_typed };

std::string recipe(const Graph& graph, std::size_t node, Depth depth) {
  Words names;
  for (const std::size_t operand : graph.nodes[node].operands) {
    const Graph::Node& from = graph.nodes[operand];
    if (depth == Depth::as_typed && !from.has_own_name) {
      const bool needs_brackets =
          name_of(from.operation).empty() && name_of(graph.nodes[node].operation).empty();
      const std::string inner = recipe(graph, operand, depth);
      names.push_back(needs_brackets ? "(" + inner + ")" : inner);
      continue;
    }
    names.push_back(!from.name.empty()       ? from.name
                    : from.number.sign() < 0 ? "(" + shown(from.number) + ")"
                                             : shown(from.number));
  }
  switch (const Operation operation = graph.nodes[node].operation) {
    case Operation::copy: return names[0];
    case Operation::negate: return "−" + names[0];
    case Operation::add: return joined(names, " + ");
    case Operation::subtract: return joined(names, " − ");
    case Operation::multiply: return joined(names, "×");
    case Operation::divide: return joined(names, "/");
    case Operation::power: return joined(names, "^");
    default: return std::string(name_of(operation)) + "(" + joined(names, ", ") + ")";
  }
}

/// In the user's own names.
std::string definition_of(const Graph& graph, std::size_t node) {
  const std::string made = shortened(recipe(graph, node, Depth::as_typed), 80);
  return graph.nodes[node].has_own_name ? shortened(graph.nodes[node].name) + " = " + made : made;
}

}  // namespace

std::vector<Real> values_at(const Graph& graph, const std::vector<Decimal>& row) {
  return forward<Real>(graph, [&](const Graph::Node& leaf) {
    return Real(leaf.operation == Operation::input ? row[leaf.input] : leaf.number);
  });
}

std::optional<Message> missing_value(const Graph& graph, const std::vector<Real>& values) {
  for (std::size_t node = 0; node < values.size(); ++node) {
    if (values[node].is_finite()) continue;
    const std::vector<std::size_t>& from = graph.nodes[node].operands;
    return message(
        trouble_with(graph.nodes[node].operation, values[from.front()], values[from.back()]),
        definition_of(graph, node));
  }
  return std::nullopt;
}

std::optional<Message> missing_slope(const Graph& graph,
                                     const std::vector<Gradient<Real>>& gradients) {
  for (std::size_t node = gradients.size(); node-- > 0;) {
    if (gradients[node].value.is_finite()) continue;
    const Graph::Node& own = graph.nodes[node];
    const std::string name = own.has_own_name ? shortened(own.name) : definition_of(graph, node);
    for (const Route<Real>& route : gradients[node].routes) {
      if (!route.local_slope.is_finite())
        return message("formula.no_slope", definition_of(graph, route.through), name);
    }
    return message("formula.overflow", "∂" + shortened(graph.nodes.back().name) + "/∂" + name);
  }
  return std::nullopt;
}

std::string recipe_of(const Graph& graph, std::size_t node) {
  return recipe(graph, node, Depth::one_step);
}

}  // namespace perceptrace
