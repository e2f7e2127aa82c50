// What surrounds the perceptron's rule: where it starts, when it updates and which weights it
// keeps.
#pragma once

#include <cstdint>
#include <optional>

#include "model/perceptron.hpp"
#include "number/numbers.hpp"

namespace perceptrace {

/// `best` is the pocket algorithm: it keeps the first weights to get the fewest rows wrong.
/// `average` is the mean of the weights after every step.
enum class Keep { last, best, average };

/// Which of an epoch's rows it meets: all, those up to its first update, or one that it has wrong.
enum class Pick { each, first_mistake, random_mistake };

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
  std::optional<Decimal> margin;
  Pick pick = Pick::each;
};

}  // namespace perceptrace
