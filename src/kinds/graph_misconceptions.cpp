// The ways in which students get the chain rule wrong.
#include "kinds/graph.hpp"

namespace perceptrace {

std::vector<Misconception> graph_misconceptions(const Graph& graph) {
  std::vector<int> uses(graph.nodes.size());
  for (const Graph::Node& node : graph.nodes) {
    for (const std::size_t operand : node.operands) ++uses[operand];
  }
  std::vector<Misconception> all;
  // A gradient is a sum of paths, each a local slope × an incoming gradient. The result's has none.
  const auto add = [&](std::string_view cause, const std::function<Terms(Terms)>& change) {
    all.push_back({cause, Skill::backward, [change](Method& method) {
                     for (const Slot slot : method.passages.back().lines) {
                       const Term whole = method.formula_of(slot);
                       if (whole.fixed_value()) continue;
                       Term sum = 0;
                       for (const Term& path : change(whole.summands())) sum += path;
                       method.swap(slot, sum);
                     }
                   }});
    all.back().is_planted = false;  // Some formulas cannot show it.
  };
  add("one-path-only", [](Terms paths) { return Terms{paths.front()}; });
  all.back().is_planted =
      std::any_of(uses.begin(), uses.end(), [](int count) { return count > 1; });
  add("one-path-only", [](Terms paths) { return Terms{paths.back()}; });
  add("slope-left-out", [](Terms paths) {
    for (Term& path : paths) path = chain(1, path.right());
    return paths;
  });
  add("incoming-left-out", [](Terms paths) {
    for (Term& path : paths) path = chain(path.left(), 1);
    return paths;
  });
  return all;
}

}  // namespace perceptrace
