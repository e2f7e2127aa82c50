// Where each misconception would first show in an exercise.
#pragma once

#include "exercise/pencil.hpp"

namespace perceptrace {

struct Sign {
  const Misconception* wrong = nullptr;
  std::size_t step = 0;
  std::vector<std::pair<std::size_t, Decimal>> values;  // by box, of those that then leave the key
};

/// The usual form of each cause that a student with a pencil could have, on the rows as they are
/// set.
std::vector<const Misconception*> usual_forms(const Model& model);

/// `habits` are those of that misconception. Nothing if its table is the key, but for rounding.
std::optional<Sign> first_sign(const Exercise& exercise, const Misconception& wrong,
                               const Habits& habits);
/// Of each usual form that shows at all.
std::vector<Sign> first_signs(const Exercise& exercise);

}  // namespace perceptrace
