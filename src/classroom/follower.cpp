#include "classroom/follower.hpp"

#include <array>

#include "classroom/misconceptions.hpp"

namespace perceptrace {
namespace {

/// A student's values as they were written, or as they were before they were rounded to be written.
struct Chain {
  Line line;
  Line saved;  // in batch mode
  StepCells cells;
};

class Follower {
 public:
  Follower(const Exercise& exercise, const Submission& submission, const Agreement& agrees)
      : exercise_(exercise),
        submission_(submission),
        agrees_(agrees),
        learner_(exercise.drill.learner) {
    chains_.fill({learner_.start,
                  {std::vector<Decimal>(learner_.start.weights.size()), 0},
                  StepCells(exercise.cells())});
  }

  Followed next(std::size_t step) {
    Followed line{{}, chains_[0].line};
    for (std::size_t cell = 0; cell < exercise_.cells(); ++cell) {
      for (Chain& chain : chains_) derive(chain, step, cell);
      line.credits.push_back(judge(step, cell));
    }
    for (Chain& chain : chains_) chain.line = line_of(chain.cells);
    line.after = chains_[0].line;
    // Where z is honestly rounded, the answer may go by the rounded value.
    const StepCells& cells = chains_[0].cells;
    const Decimal z =
        line.credits[z_cell] == Credit::wrong ? line.before.z(work(step).x) : cells[z_cell];
    line.dodges_update = cells[error_cell] == 0 && answer(z, step) != work(step).target;
    return line;
  }

 private:
  const NeuronStep& work(std::size_t step) const {
    return std::get<NeuronStep>(exercise_.steps[step].work);
  }

  int answer(const Decimal& z, std::size_t step) const {
    return step_function(z.sign(), learner_.rule.at_zero, learner_.rule.labels, work(step).target);
  }

  void derive(Chain& chain, std::size_t step, std::size_t cell) const {
    const NeuronStep& given = work(step);
    StepCells& cells = chain.cells;
    if (cell == z_cell) cells[cell] = chain.line.z(given.x);
    if (cell == y_cell) cells[cell] = answer(cells[z_cell], step);
    if (cell == error_cell) cells[cell] = given.target - cells[y_cell];
    if (cell != first_weight_cell) return;

    // A student's error may be any number, so it scales the correction for an error of 1.
    const Decimal& error = cells[error_cell];
    const Decimal push = learner_.rule.update == Update::error ? error : error.sign();
    if (push != 0) {
      const Line change = correction(exercise_.drill.rows[exercise_.drill.visits[step].row], 1,
                                     given.rate, learner_.rule);
      for (std::size_t i = 0; i < change.weights.size(); ++i)
        chain.saved.weights[i] += change.weights[i] * push;
      chain.saved.bias += change.bias * push;
    }
    const bool applies = !learner_.batch || exercise_.drill.ends_epoch(step);
    for (std::size_t i = 0; i < chain.line.weights.size(); ++i) {
      cells[cell + i] =
          chain.line.weights[i] + (applies ? std::exchange(chain.saved.weights[i], 0) : 0);
    }
    cells.back() = chain.line.bias + (applies ? std::exchange(chain.saved.bias, 0) : 0);
  }

  /// Also leaves the student's own value in each chain, for the cells that follow.
  Credit judge(std::size_t step, std::size_t cell) {
    const std::optional<Decimal>& written = submission_.steps[step][cell];
    if (!written) return Credit::blank;
    const bool is_sum = cell == z_cell && submission_.lists_sums;
    const auto left_out = [&](const Line& line) { return is_sum ? line.bias : 0; };
    auto& [as_written, unrounded] = chains_;
    const Decimal from_key = exercise_.key[step][cell] - left_out(work(step).line);
    const Decimal from_written = as_written.cells[cell] - left_out(as_written.line);
    const Decimal from_unrounded = unrounded.cells[cell] - left_out(unrounded.line);

    const bool is_right = agrees_(cell, *written, from_key);
    const Decimal* meant = agrees_(cell, *written, from_unrounded) ? &from_unrounded
                           : is_right                              ? &from_key
                           : agrees_(cell, *written, from_written) ? &from_written
                                                                   : nullptr;
    const bool is_noise = meant != nullptr && Agreement::within_noise(*written, *meant);
    as_written.cells[cell] = (is_noise ? *meant : *written) + left_out(as_written.line);
    unrounded.cells[cell] = (meant != nullptr ? *meant : *written) + left_out(unrounded.line);
    return is_right ? Credit::right : meant != nullptr ? Credit::follows : Credit::wrong;
  }

  const Exercise& exercise_;
  const Submission& submission_;
  const Agreement& agrees_;
  const Perceptron& learner_;
  std::array<Chain, 2> chains_;
};

}  // namespace

std::vector<Followed> follow(const Exercise& exercise, const Submission& submission,
                             const Agreement& agrees) {
  Follower follower(exercise, submission, agrees);
  std::vector<Followed> lines;
  while (lines.size() < exercise.steps.size()) lines.push_back(follower.next(lines.size()));
  return lines;
}

}  // namespace perceptrace
