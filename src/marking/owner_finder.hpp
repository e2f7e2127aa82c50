// Finds which of a class's exercises a table answers, where it does not answer its own.
#pragma once

#include <functional>
#include <map>

#include "submission/submission.hpp"

namespace perceptrace {

class OwnerFinder {
 public:
  /// The exercises are made only when a table first needs them.
  OwnerFinder(std::size_t members, std::function<Exercise(std::size_t member)> exercise_of)
      : members_(members), exercise_of_(std::move(exercise_of)) {}

  /// `submission` is the text as it was read for the member who handed it in.
  std::optional<std::size_t> whose(std::string_view text, const Submission& submission,
                                   std::size_t own);

 private:
  void add(std::size_t owner, const Exercise& exercise);
  /// A few members whose keys begin as the table does, the likeliest first.
  std::vector<std::size_t> likeliest(const Submission& submission) const;

  std::size_t members_;
  std::size_t indexed_ = 0;
  std::function<Exercise(std::size_t)> exercise_of_;
  using Clue = std::tuple<std::size_t, std::size_t, std::int64_t>;  // a line, a box and hundredths
  std::map<Clue, std::vector<std::size_t>> owners_;
};

}  // namespace perceptrace
