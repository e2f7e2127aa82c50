// Can any weights get every row right while the bias stays where it is?
#pragma once

#include "lesson/lesson.hpp"

namespace perceptrace {

enum class Room {
  none,
  only_on_ties,  // Some rows must lie exactly on the line, where the tie rule favours them.
  some,
};

/// A row that is a tie whatever the weights, such as a row of zeros, takes up no room.
Room room_with_bias(const Dataset& data, const Decimal& bias, AtZero at_zero);

}  // namespace perceptrace
