#include "marking/design.hpp"

#include <numeric>

namespace perceptrace {
namespace {

DesignVerdict judge_rows(const Dataset& data, const std::vector<std::size_t>& cited) {
  // If any rows contradict each other, then so do this many of them (Kirchberger's theorem).
  const std::size_t enough = data.x.columns() + 2;
  if (cited.back() >= data.rows()) return {false, message("design.no_such_row", data.rows())};
  if (cited.size() > enough) return {false, message("design.too_many_rows", enough)};
  std::vector<std::size_t> inputs(data.x.columns());
  std::iota(inputs.begin(), inputs.end(), 0);
  const std::vector<std::uint32_t> rows(cited.begin(), cited.end());
  Dataset part{
      .x = data.x.part(rows, inputs), .targets = data.targets.part(rows, {0}), .labelled = true};
  Words numbers;
  for (const std::size_t row : cited) {
    part.classes.push_back(data.classes[row]);
    numbers.push_back(shown(row + 1));
  }
  const bool contradict = std::holds_alternative<Contradiction>(prove(part));
  return {contradict,
          message(contradict ? "design.rows_right" : "design.rows_separable", listed(numbers))};
}

}  // namespace

DesignVerdict judge_design(const Exercise& exercise, const Submission& submission) {
  const Dataset& data = exercise.lesson.data;
  if (!submission.cited_rows.empty()) return judge_rows(data, submission.cited_rows);
  std::vector<Decimal> parameters;
  for (std::size_t box = exercise.first_parameter; box < exercise.boxes.size(); ++box) {
    const std::optional<Decimal>& written = submission.steps.back()[box];
    if (!written && !exercise.boxes[box].at.is_bias)
      return {false, message("design.blank", exercise.heading(exercise.boxes[box]))};
    parameters.push_back(written.value_or(0));
  }
  const Line line = line_of(Parameters(std::move(parameters)));
  const Model& model = exercise.examined();
  for (std::size_t row = 0; row < data.rows(); ++row) {
    const Decimal z = line.z(data.x.row(row));
    const int y = step_function(z, model.at_zero, model.labels, data.classes[row]);
    if (y != data.classes[row])
      return {false,
              message("design.wrong_row", row + 1, z, y, static_cast<int>(data.classes[row]))};
  }
  return {true, message("design.weights_right")};
}

}  // namespace perceptrace
