// Turns a lesson's document into a Lesson. Input is checked here, once.
#pragma once

#include "lesson/lesson.hpp"
#include "lesson/settings.hpp"
#include "lesson/table_rows.hpp"

namespace perceptrace {

/// The format of lessons and traces that this program writes, and the newest that it reads.
constexpr int current_format = 1;

/// A lesson that has not been checked yet.
struct Draft {
  Json document;
  std::string file;  // for messages
  OpenTable open_table;
};

/// The lesson that a bare table stands for: one perceptron, with the defaults. Its classes or a
/// setting may call for another kind.
Json lesson_for_table(const std::string& file);

Lesson read_lesson(Draft draft, const std::vector<Setting>& settings = {});

/// Fails unless this program can read that `format`.
void check_format(const Field& format);

}  // namespace perceptrace
