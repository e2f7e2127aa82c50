// What a teacher has asked of a set's variants. Each setting is kept in all of them, or refused.
#pragma once

#include "exercise/question.hpp"
#include "lesson/lesson.hpp"
#include "lesson/settings.hpp"

namespace perceptrace {

struct Wishes {
  std::optional<std::int64_t> epochs;
  std::optional<std::int64_t> updates;
  Question question;
  // Whether these stay as the lesson has them, and are not drawn for each student.
  bool keeps_rate = false;
  bool keeps_weights = false;
  bool keeps_bias = false;
  bool wants_whole_numbers = false;
  /// So much is kept that the lesson's own rows, stretched and shifted, could not fill a class.
  bool needs_new_rows = false;
  bool is_own_lesson = false;  // the teacher's, and not a built-in one
};

/// The keys of a model that a variant does without.
const Words& dropped_keys();

/// Adds what the settings and the lesson ask. The lesson has had the settings applied. Throws an
/// Error for one that variants cannot honour.
Wishes with_settings_kept(Wishes wishes, const Lesson& lesson,
                          const std::vector<Setting>& settings);

}  // namespace perceptrace
