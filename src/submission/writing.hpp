// What a student wrote, line by line, before it is known which step each line is about.
#pragma once

#include <cmath>
#include "submission/grid.hpp"
#include "submission/submission.hpp"

namespace perceptrace {

struct WrittenStep {
  std::optional<std::size_t> epoch;
  std::optional<std::size_t> row;
  std::optional<std::size_t> step;
  Answers givens;  // the inputs, then the targets
  Answers answers;
  bool is_aside = false;  // It has only weights, after some word such as "start".

  bool tells_row() const { return row || has_any(givens); }
  bool has_working(const Exercise& exercise) const {
    return has_any(std::span(answers).first(exercise.first_parameter));
  }
  /// Whether it has other weights than these, which it then replaces.
  bool moves(std::vector<Decimal>& weights) const;
};

struct Writing {
  std::vector<WrittenStep> lines;
  std::vector<bool> has_column;  // by box. One that has any answer need not be listed.
  bool may_list_sums = false;
  bool is_z_signed = false;  // by the target
};

/// More than one where the grid leaves a doubt, such as whether a vector has its bias first or
/// last. The likelier comes first.
std::vector<Writing> writings_of(const Grid& grid, const Vocabulary& vocabulary);
Writing writing_of_trace(std::string_view text, const std::string& file, const Exercise& exercise);

/// Loosely: this only tells one layout from another, and gives no marks.
inline bool is_near(const Decimal& written, const Decimal& value) {
  return std::abs(written.estimate() - value.estimate()) <= 0.0051;
}

struct LinedUp {
  Submission submission;
  std::size_t written = 0;  // answers
};

/// Takes out the lines that are about no step, such as the start and the summaries of epochs, and
/// has all labels count from 1.
void keep_to_steps(Writing& writing, const Exercise& exercise);

/// Goes by the lines' labels and by what they look like. Another way is taken only if by it nearly
/// all of them are right.
LinedUp line_up(Writing writing, const Exercise& exercise);

}  // namespace perceptrace
