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

std::ptrdiff_t columns_in(const LinedUp& reading) {
  const std::vector<bool>& has_column = reading.submission.has_column;
  return std::count(has_column.begin(), has_column.end(), true);
}

/// The answers to a single step may be spread over tables and statements.
void fill_gaps(Submission& submission, const Submission& other) {
  for (std::size_t box = 0; box < other.has_column.size() && !other.other_given; ++box) {
    if (submission.has_column[box] || !other.steps[0][box]) continue;
    submission.steps[0][box] = other.steps[0][box];
    submission.has_column[box] = true;
  }
}

/// Of all the ways to read the text, the one that hangs together best.
LinedUp best_reading(std::string_view text, const std::string& file, const Exercise& exercise) {
  const Vocabulary vocabulary(exercise);
  std::vector<LinedUp> readings;
  std::vector<bool> is_unlikely;
  // Room for a line and a note to each box. What follows is past the exercise's end.
  const std::size_t most_lines =
      2 * exercise.steps.size() * (exercise.boxes.size() + vocabulary.of_givens.size()) + 5000;
  for (const Grid& grid : grids_of(read_printout(text, file, most_lines), vocabulary)) {
    const std::size_t likeliest = readings.size();
    for (Writing& writing : writings_of(grid, vocabulary)) {
      is_unlikely.push_back(readings.size() > likeliest);
      readings.push_back(line_up(std::move(writing), exercise));
    }
  }
  if (readings.size() == 1) return std::move(readings[0]);
  std::vector<std::tuple<std::size_t, std::size_t, std::ptrdiff_t>> merits;
  for (const LinedUp& reading : readings) {
    std::size_t following =
        exercise.question.ask == Ask::design ? 0 : count_following(reading.submission, exercise);
    // In work that is wrong, an unlikely reading may do a little better by chance.
    if (is_unlikely[merits.size()] && 10 * following < 9 * reading.written)
      following -= following / 8;
    merits.emplace_back(following, reading.written, columns_in(reading));
  }
  LinedUp best = readings[static_cast<std::size_t>(std::max_element(merits.begin(), merits.end()) -
                                                   merits.begin())];
  for (std::size_t i = 0; exercise.steps.size() == 1 && i < readings.size(); ++i) {
    if (2 * std::get<0>(merits[i]) >= readings[i].written)
      fill_gaps(best.submission, readings[i].submission);
  }
  return best;
}

}  // namespace

Submission read_submission(std::string_view text, const std::string& file,
                           const Exercise& exercise) {
  const bool is_trace = looks_like_json(text) && (text.find("\"events\"") != text.npos ||
                                                  text.find("\"format\"") != text.npos);
  if (is_trace) return line_up(writing_of_trace(text, file, exercise), exercise).submission;
  LinedUp best = best_reading(text, file, exercise);
  Submission& submission = best.submission;
  if (exercise.question.ask == Ask::design && best.written == 0)
    submission.cited_rows = cited_rows(text, exercise.lesson.data.rows());
  if (best.written == 0 && columns_in(best) < 2 && submission.cited_rows.empty())
    throw Error(file, message("grade.no_columns", listed(exercise.asked_headings())));
  return std::move(submission);
}

}  // namespace perceptrace
