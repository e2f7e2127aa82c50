#include "trace/events.hpp"

#include <array>

namespace perceptrace {

std::string_view name_of(Stop stop) {
  constexpr std::array names = {"fixed", "converged", "cycle", "limit", "diverged"};
  return names.at(static_cast<std::size_t>(stop));
}

std::string_view name_of(Cause cause) {
  constexpr std::array names = {"not-separable", "needs-more-epochs", "bias-cannot-learn",
                                "rate-decayed", "rounding"};
  return names.at(static_cast<std::size_t>(cause));
}

Line changed(Line line, const std::vector<Change>& changes) {
  for (std::size_t i = 0; i < changes.size(); ++i) {
    (i < line.weights.size() ? line.weights[i] : line.bias) = changes[i].after;
  }
  return line;
}

}  // namespace perceptrace
