// A student's work, from a table or a JSON trace, lined up with the exercise's steps.
#pragma once

#include <span>
#include "exercise/exercise.hpp"

namespace perceptrace {

/// One for each box. A box that is blank, missing or no number has none. A threshold is here as its
/// bias.
using Answers = std::vector<std::optional<Decimal>>;

inline bool has_any(std::span<const std::optional<Decimal>> answers) {
  return std::any_of(answers.begin(), answers.end(),
                     [](const auto& answer) { return answer.has_value(); });
}

struct Submission {
  /// What each of its lines is for.
  enum class Layout { steps, updates, epochs, final };
  struct Line {
    std::optional<std::size_t> row;  // where it tells
    Answers answers;
  };
  /// A given that is not as the exercise has it.
  struct OtherGiven {
    std::size_t row = 0;
    std::size_t given = 0;  // counts the inputs, then the targets
    Decimal written;
  };

  std::vector<Answers> steps;  // one for each of the exercise's
  std::vector<Line> lines;     // as they were written
  Layout layout = Layout::steps;
  std::vector<bool> has_column;  // by box
  /// Whether its z column holds the sum without the bias, as books with a threshold write it.
  bool lists_sums = false;
  bool has_other_order = false;  // of the rows
  std::optional<OtherGiven>
      other_given;  // the first, where so many differ that it is another exercise
  std::vector<std::size_t> cited_rows;  // as showing that no weights will do

  /// Whether its layout has no place for some steps that the question asks about.
  bool is_sparse(Ask ask) const {
    return layout > (ask == Ask::table     ? Layout::steps
                     : ask == Ask::updates ? Layout::updates
                                           : Layout::final);
  }
};

/// The text is UTF-8. Throws an Error where it has nothing that could be an answer.
Submission read_submission(std::string_view text, const std::string& file,
                           const Exercise& exercise);

}  // namespace perceptrace
