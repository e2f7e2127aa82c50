// One perceptron's run as homework: the steps to work, and the cells that each step has.
#pragma once

#include "trace/events.hpp"

namespace perceptrace {

/// The cells of a step: z, y, the error, then each weight and the bias after the step.
using StepCells = std::vector<Decimal>;
constexpr std::size_t z_cell = 0;
constexpr std::size_t y_cell = 1;
constexpr std::size_t error_cell = 2;
constexpr std::size_t first_weight_cell = 3;

StepCells cells_of(const Decimal& z, const Decimal& y, const Decimal& error, const Line& after);
Line line_of(const StepCells& cells);

/// The steps, without their answers.
struct Drill {
  Perceptron learner;
  std::vector<std::vector<Decimal>> rows;
  std::vector<int> targets;
  std::vector<Visit> visits;

  bool ends_epoch(std::size_t step) const { return (step + 1) % rows.size() == 0; }
};

struct Exercise {
  /// Of the model that the lesson shows or, failing that, of its first perceptron.
  explicit Exercise(Lesson given);

  Lesson lesson;
  std::size_t model = 0;
  Drill drill;
  std::vector<Step> steps;
  std::vector<StepCells> key;

  const Model& examined() const { return lesson.models[model]; }
  Wording wording() const { return examined().wording; }
  const std::vector<Decimal>& x(std::size_t step) const { return drill.rows[steps[step].at.row]; }
  /// Σ wᵢ·xᵢ, which is z without the bias.
  Decimal sum(std::size_t step) const;
  /// Those that a student could have with this rate and start.
  std::vector<const Misconception*> misconceptions() const;
  std::size_t cells() const { return first_weight_cell + lesson.inputs.size() + 1; }
  /// z, y, error, w1 and so on, and b or theta.
  std::vector<std::string> column_names() const;
  /// A cell as the table has it. A threshold is minus the bias.
  Decimal as_written(std::size_t cell, const Decimal& value) const {
    return cell + 1 == cells() && wording() == Wording::threshold ? -value : value;
  }
};

/// The perceptron that homework on this lesson is about.
std::size_t examined_perceptron(const Lesson& lesson);

}  // namespace perceptrace
