// The ways in which students get the chain rule wrong.
#include "kinds/graph.hpp"

namespace perceptrace {

std::vector<Misconception> graph_misconceptions() {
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
  };
  add("one-path-only", [](Terms paths) { return Terms{paths.front()}; });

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
