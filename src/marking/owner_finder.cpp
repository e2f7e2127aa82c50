#include "marking/owner_finder.hpp"
#include "marking/marking.hpp"

#include <cmath>

namespace perceptrace {
namespace {

constexpr std::size_t telling_lines = 6;

std::int64_t hundredths(const Decimal& value) {
  return std::llround(std::clamp(value.estimate(), -1e9, 1e9) * 100);
}

bool is_telling(const Box& box) { return box.holds == Box::Holds::quantity || box.is_parameter(); }

/// Beyond chance: it is nearly whole, and right or simply explained.
bool answers_exercise(const Exercise& exercise, const Submission& submission) {
  if (submission.other_given) return false;
  std::size_t numbers = 0;
  for (const Answers& answers : submission.steps) {
    for (std::size_t box = 0; box < answers.size(); ++box)
      numbers += answers[box] && is_telling(exercise.boxes[box]) ? 1 : 0;
  }
  const Marks marks = mark(exercise, submission, Scheme(exercise));
  constexpr std::size_t fewest = 4;
  constexpr std::size_t enough_for_faults = 16;
  return numbers >= fewest && 4 * marks.blank <= numbers &&
         (marks.wrong == 0 || (numbers >= enough_for_faults && marks.is_simply_explained()));
}

}  // namespace

void OwnerFinder::add(std::size_t owner, const Exercise& exercise) {
  const std::vector<std::size_t> updates = exercise.update_steps();
  const bool by_updates = exercise.question.ask == Ask::updates;
  const std::size_t lines =
      std::min(telling_lines, by_updates ? updates.size() : exercise.steps.size());
  for (std::size_t line = 0; line < lines; ++line) {
    for (std::size_t box = 0; box < exercise.boxes.size(); ++box) {
      if (is_telling(exercise.boxes[box]))
        owners_[{line, box, hundredths(exercise.key[by_updates ? updates[line] : line][box])}]
            .push_back(owner);
    }
  }
}

std::vector<std::size_t> OwnerFinder::likeliest(const Submission& submission) const {
  std::vector<std::pair<int, std::size_t>> votes;  // counted down, to sort the most first
  for (std::size_t line = 0; line < std::min(telling_lines, submission.lines.size()); ++line) {
    for (std::size_t box = 0; box < submission.has_column.size(); ++box) {
      const std::optional<Decimal>& written = submission.lines[line].answers[box];
      const auto found = written ? owners_.find({line, box, hundredths(*written)}) : owners_.end();
      if (found == owners_.end()) continue;
      while (votes.size() <= found->second.back()) votes.emplace_back(0, votes.size());
      for (const std::size_t owner : found->second) --votes[owner].first;
    }
  }
  const auto end = votes.begin() + std::min<std::ptrdiff_t>(3, std::ssize(votes));
  std::partial_sort(votes.begin(), end, votes.end());
  std::vector<std::size_t> owners;
  for (auto vote = votes.begin(); vote != end && vote->first < 0; ++vote)
    owners.push_back(vote->second);
  return owners;
}

std::optional<std::size_t> OwnerFinder::whose(std::string_view text, const Submission& submission,
                                              std::size_t own) {
  if (submission.lines.empty()) return std::nullopt;
  for (; indexed_ < members_; ++indexed_) {
    try {
      add(indexed_, exercise_of_(indexed_));
    } catch (const Error&) {
      continue;  // One missing variant must not stop the marking of the others.
    }
  }
  for (const std::size_t member : likeliest(submission)) {
    if (member == own) continue;
    const Exercise exercise = exercise_of_(member);
    if (answers_exercise(exercise, read_submission(text, "", exercise))) return member;
  }
  return std::nullopt;
}

}  // namespace perceptrace
