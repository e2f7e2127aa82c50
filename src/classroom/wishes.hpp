// What a teacher has asked of a set's variants. Each setting is kept in all of them, or refused.
#pragma once

#include "lesson/lesson.hpp"
#include "lesson/settings.hpp"

namespace perceptrace {

struct Wishes {
  std::optional<std::int64_t> epochs;
  std::optional<std::int64_t> updates;
  // Whether these stay as the lesson has them, and are not drawn for each student.
  bool keeps_rate = false;
  bool keeps_weights = false;
  bool keeps_bias = false;
};

/// The keys of a perceptron that a variant does without.
const Words& dropped_keys();

/// The lesson has had the settings applied. Throws an Error for one that variants cannot honour.
Wishes wishes_of(const Lesson& lesson, const std::vector<Setting>& settings,
                 std::optional<std::int64_t> epochs, std::optional<std::int64_t> updates);

}  // namespace perceptrace
