// What every threshold unit shares: it fires when z is above 0 and rests when z is below.
#pragma once

#include <cstdint>

namespace perceptrace {

/// What a resting and a firing unit put out: 0 and 1, or −1 and 1.
struct Labels {
  int rest = 0;
  int fire = 1;

  int opposite(int label) const { return label == fire ? rest : fire; }
};

/// Books differ on what happens when z is exactly 0.
enum class AtZero { fire, rest, mistake };

/// The step function, given any number with the sign of z. Only `mistake` looks at the target: a
/// tie is then wrong whatever was wanted. Where no target is known, pass the firing label, and a
/// tie rests.
inline int step_function(std::int64_t side, AtZero at_zero, Labels labels, int target) {
  // A product, and not a choice: the processor cannot guess the side, and a wrong guess is slow.
  if (side != 0) return labels.rest + static_cast<int>(side > 0) * (labels.fire - labels.rest);
  if (at_zero == AtZero::mistake) return labels.opposite(target);
  return at_zero == AtZero::fire ? labels.fire : labels.rest;
}

}  // namespace perceptrace
