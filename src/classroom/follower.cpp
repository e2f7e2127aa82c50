#include "classroom/follower.hpp"

#include "classroom/replay.hpp"

namespace perceptrace {
namespace {

class Follower {
 public:
  Follower(const Exercise& exercise, const Submission& submission, const Agreement& agrees)
      : exercise_(exercise),
        submission_(submission),
        agrees_(agrees),
        as_written_(exercise.drill, exercise.examined().method(), Arithmetic::exact),
        unrounded_(as_written_) {}

  Followed next(std::size_t step) {
    Followed line{{}, as_written_.line()};
    StepCells cells(exercise_.cells());
    for (std::size_t cell = 0; cell < cells.size(); ++cell)
      line.credits.push_back(judge(step, cell, cells[cell]));
    line.after = as_written_.line();

    // Where z is honestly rounded, the answer may go by the rounded value.
    const Drill& drill = exercise_.drill;
    const std::size_t row = drill.visits[step].row;
    const Decimal z =
        line.credits[z_cell] == Credit::wrong ? line.before.z(drill.rows[row]) : cells[z_cell];
    const Rule& rule = drill.learner.rule;
    const int target = drill.targets[row];
    line.dodges_update =
        cells[error_cell] == 0 && step_function(z, rule.at_zero, rule.labels, target) != target;
    return line;
  }

 private:
  /// Also leaves the student's own value under each pencil, for the cells that follow, and in
  /// `own`.
  Credit judge(std::size_t step, std::size_t cell, Decimal& own) {
    const bool is_sum = cell == z_cell && submission_.lists_sums;
    const auto left_out = [&](const Pencil& pencil) { return is_sum ? pencil.bias() : 0; };
    own = as_written_.next();
    const Decimal from_written = own - left_out(as_written_);
    const Decimal from_unrounded = unrounded_.next() - left_out(unrounded_);
    const Decimal from_key = is_sum ? exercise_.sum(step) : exercise_.key[step][cell];
    const std::optional<Decimal>& written = submission_.steps[step][cell];
    if (!written) return Credit::blank;

    const bool is_right = agrees_(cell, *written, from_key);
    const Decimal* meant = agrees_(cell, *written, from_unrounded) ? &from_unrounded
                           : is_right                              ? &from_key
                           : agrees_(cell, *written, from_written) ? &from_written
                                                                   : nullptr;
    const bool is_noise = meant != nullptr && Agreement::within_noise(*written, *meant);
    own = (is_noise ? *meant : *written) + left_out(as_written_);
    as_written_.overwrite(cell, own);
    unrounded_.overwrite(cell, (meant != nullptr ? *meant : *written) + left_out(unrounded_));
    return is_right ? Credit::right : meant != nullptr ? Credit::follows : Credit::wrong;
  }

  const Exercise& exercise_;
  const Submission& submission_;
  const Agreement& agrees_;
  // A student goes on from values as they were written, or as they were before that rounding.
  Pencil as_written_;
  Pencil unrounded_;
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
