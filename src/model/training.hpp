// What surrounds the perceptron's rule: where it starts, when it updates and which weights it
// keeps.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "model/perceptron.hpp"
#include "number/line.hpp"

namespace perceptrace {

enum class Keep { last, best };
enum class Arithmetic { exact, doubles };

struct Decay {
  Decimal factor;
  std::int64_t every = 1;

  /// The rate for the epoch after this one. Rounding keeps the rate short enough for a pencil.
  Decimal after(std::int64_t epoch, const Decimal& rate) const {
    return epoch % every == 0 ? (rate * factor).significant(6).trimmed() : rate;
  }
};

struct Perceptron {
  Line start;
  Decimal rate;
  Rule rule;
  bool batch = false;
  std::optional<Decay> decay;
  Keep keep = Keep::last;
  Arithmetic arithmetic = Arithmetic::exact;
};

/// Meets the rows in that order, and corrects each mistake at once. Returns how many there were.
template <class Weights>
std::int64_t learn_each(Weights& weights, std::span<const std::uint32_t> order,
                        std::span<const std::int8_t> targets, typename Weights::Number rate,
                        Rule rule) {
  std::int64_t mistakes = 0;
  for (const std::uint32_t row : order) {
    if (learn(weights, weights, row, targets[row], rate, rule) != 0) ++mistakes;
  }
  return mistakes;
}

/// How many rows these weights get wrong, counting no further than `enough`.
template <class Weights>
std::size_t count_wrong(const Weights& weights, std::span<const std::int8_t> targets,
                        const Rule& rule, std::size_t enough = SIZE_MAX) {
  std::size_t wrong = 0;
  for (std::size_t row = 0; row < targets.size() && wrong < enough; ++row) {
    wrong += forward(weights, row, targets[row], rule) != targets[row] ? 1 : 0;
  }
  return wrong;
}

/// The pocket algorithm: a copy of the first weights to get the fewest rows wrong.
template <class Weights>
struct Pocket {
  Weights best;
  std::size_t wrong;

  /// Keeps these weights if they do better. Returns whether they did.
  bool offer(const Weights& weights, std::span<const std::int8_t> targets, const Rule& rule) {
    const std::size_t now = count_wrong(weights, targets, rule, wrong);
    if (now >= wrong) return false;
    best = weights;
    wrong = now;
    return true;
  }
};

}  // namespace perceptrace
