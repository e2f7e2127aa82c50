#include "submission/submission.hpp"

#include "exercise/pencil.hpp"
#include "json/json_reader.hpp"
#include "submission/handwriting.hpp"
#include "submission/writing.hpp"

namespace perceptrace {
namespace {

/// The numbers after the last "row" in the text, from 0. "1-4" stands for all four.
std::vector<std::size_t> cited_rows(std::string_view text, std::size_t rows) {
  const std::string words = replaced(replaced(folded(text), "样本", "row"), "–", "-");
  const std::size_t at = words.rfind("row");
  std::vector<std::size_t> cited;
  for (const std::string& part :
       split(replaced(at == std::string::npos ? "" : words.substr(at), ",", " "), " ")) {
    const std::vector<std::size_t> counts = counts_in(part);
    const bool is_range =
        counts.size() == 2 && part.find('-') != std::string::npos && counts[1] <= rows;
    for (std::size_t count = is_range ? counts[0] + 1 : 1; is_range && count < counts[1]; ++count)
      cited.push_back(count - 1);
    for (const std::size_t count : counts) cited.push_back(count - 1);
  }
  std::sort(cited.begin(), cited.end());
  cited.erase(std::unique(cited.begin(), cited.end()), cited.end());
  return cited;
}

/// How many answers follow from the ones before them.
std::size_t count_following(const Submission& submission, const Exercise& exercise) {
  const Habits habits(exercise);
  Pencil pencil(exercise, habits);
  std::size_t count = 0;
  for (std::size_t step = 0; pencil.begin_step(); ++step) {
    for (std::size_t box = 0; box < exercise.boxes.size(); ++box) {
      const std::optional<Decimal> due = pencil.work_out(box);
      const std::optional<Decimal>& written = submission.steps[step][box];
      count += written && due && is_near(*written, *due) ? 1 : 0;
      if (written) pencil.overwrite(box, *written);
    }
  }
  return count;
}

/// Of the readings of one grid, the one that hangs together best.
LinedUp read_grid(const Grid& grid, const Vocabulary& vocabulary) {
  const Exercise& exercise = vocabulary.exercise;
  std::optional<LinedUp> best;
  for (Writing& writing : writings_of(grid, vocabulary)) {
    LinedUp other = line_up(std::move(writing), exercise);
    if (!best ||
        count_following(other.submission, exercise) > count_following(best->submission, exercise))
      best = std::move(other);
  }
  return std::move(*best);
}

std::ptrdiff_t columns_in(const LinedUp& reading) {
  const std::vector<bool>& has_column = reading.submission.has_column;
  return std::count(has_column.begin(), has_column.end(), true);
}

}  // namespace

Submission read_submission(std::string_view text, const std::string& file,
                           const Exercise& exercise) {
  if (looks_like_json(text))
    return line_up(writing_of_trace(text, file, exercise), exercise).submission;
  const Vocabulary vocabulary(exercise);
  std::optional<LinedUp> best;
  for (const Grid& grid : grids_of(read_printout(text, file), vocabulary)) {
    LinedUp other = read_grid(grid, vocabulary);
    if (!best ||
        std::pair(other.written, columns_in(other)) > std::pair(best->written, columns_in(*best)))
      best = std::move(other);
  }
  Submission& submission = best->submission;
  if (exercise.question.ask == Ask::design && best->written == 0)
    submission.cited_rows = cited_rows(text, exercise.lesson.data.rows());
  if (best->written == 0 && columns_in(*best) < 2 && submission.cited_rows.empty())
    throw Error(file, message("grade.no_columns", listed(exercise.asked_headings())));
  return std::move(submission);
}

}  // namespace perceptrace
