#include "classroom/marking.hpp"

#include "classroom/misconceptions.hpp"

namespace perceptrace {
namespace {

enum class Credit { right, follows, wrong, blank };

/// A student's values as they were written, or as they were before they were rounded to be written.
struct Chain {
  Line line;
  Line saved;  // in batch mode
  StepCells cells;
};

/// Walks down a table, working out each cell from the student's own earlier ones.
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

  std::vector<Credit> credits(std::size_t step) {
    std::vector<Credit> all;
    for (std::size_t cell = 0; cell < exercise_.cells(); ++cell) {
      for (Chain& chain : chains_) derive(chain, step, cell);
      all.push_back(judge(step, cell));
    }
    for (Chain& chain : chains_) chain.line = line_of(chain.cells);
    return all;
  }

  /// Whether the last step left the weights alone where its own z calls for an update.
  bool dodged_update(std::size_t step) const {
    const StepCells& cells = chains_[0].cells;
    const int target = work(step).target;
    return cells[error_cell] == 0 && step_function(cells[z_cell].sign(), learner_.rule.at_zero,
                                                   learner_.rule.labels, target) != target;
  }
  bool is_at_zero() const { return chains_[0].line.is_flat(); }

 private:
  const NeuronStep& work(std::size_t step) const {
    return std::get<NeuronStep>(exercise_.steps[step].work);
  }

  void derive(Chain& chain, std::size_t step, std::size_t cell) const {
    const NeuronStep& given = work(step);
    StepCells& cells = chain.cells;
    if (cell == z_cell) cells[cell] = chain.line.z(given.x);
    if (cell == y_cell)
      cells[cell] = step_function(cells[z_cell].sign(), learner_.rule.at_zero, learner_.rule.labels,
                                  given.target);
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

bool explains(const Habit& habit, const Exercise& exercise, const Submission& submission,
              const Agreement& agrees) {
  Replay replay(exercise.drill, habit);
  for (const auto& written : submission.steps) {
    StepCells cells = replay.next();
    if (submission.lists_sums) cells[z_cell] = replay.sum();
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (written[cell] && !agrees(cell, *written[cell], cells[cell])) return false;
    }
  }
  return true;
}

class Marker {
 public:
  Marker(const Exercise& exercise, const Submission& submission, const Scheme& scheme)
      : exercise_(exercise),
        submission_(submission),
        scheme_(scheme),
        agrees_(submission, scheme.least_places) {
    Follower follower(exercise, submission, agrees_);
    for (std::size_t step = 0; step < exercise.steps.size(); ++step) {
      const std::vector<Credit>& credits = credits_.emplace_back(follower.credits(step));
      const bool has_fault = std::count(credits.begin(), credits.end(), Credit::wrong) > 0;
      never_leaves_zero_ &= follower.is_at_zero();
      if (has_fault && (follower.dodged_update(step) || follower.is_at_zero()))
        shortcuts_.push_back(step);
      for (std::size_t cell = 0; cell < credits.size(); ++cell) {
        if (credits[cell] == Credit::wrong) faults_.emplace_back(step, cell);
      }
    }
  }

  Marks marks() const {
    Marks marks;
    const bool any_marked = std::any_of(faults_.begin(), faults_.end(), [&](const auto& fault) {
      return scheme_.marked[fault.second];
    });
    if (any_marked) marks.causes = causes();
    // A zero may be a slip, or two. More, with no misconception behind them, are a way round the
    // work.
    constexpr std::size_t forgiven_shortcuts = 2;
    const bool explained = !marks.causes.empty();
    marks.zeros_refused = (!explained || never_leaves_zero_) &&
                          (shortcuts_.size() > forgiven_shortcuts || starts_by_zeroing());
    for (std::size_t step = 0; step < credits_.size(); ++step) {
      const bool unworked = !explained && is_all_zeros(step);
      for (std::size_t cell = 0; cell < exercise_.cells(); ++cell) {
        if (!scheme_.marked[cell]) continue;
        const Credit credit = credits_[step][cell];
        const bool withheld = marks.zeros_refused && step >= shortcuts_.front();
        const bool follows = credit == Credit::follows && !withheld && !unworked;
        marks.score += follows || (credit == Credit::right && !unworked) ? 1 : 0;
        marks.followed += follows ? 1 : 0;
        marks.blank += credit == Credit::blank ? 1 : 0;
        if (credit >= Credit::wrong && !marks.first_error) marks.first_error = fault_at(step, cell);
      }
      marks.zeros_refused |= unworked && !shortcuts_.empty();
    }
    return marks;
  }

 private:
  Marks::Fault fault_at(std::size_t step, std::size_t cell) const {
    const bool is_sum = cell == z_cell && submission_.lists_sums;
    return {
        step, cell, submission_.steps[step][cell],
        is_sum ? std::get<NeuronStep>(exercise_.steps[step].work).sum : exercise_.key[step][cell]};
  }

  /// Whether one step sets several weights to 0 for no reason.
  bool starts_by_zeroing() const {
    return std::any_of(shortcuts_.begin(), shortcuts_.end(), [&](std::size_t step) {
      std::size_t zeroed = 0;
      for (std::size_t cell = first_weight_cell; cell < exercise_.cells(); ++cell) {
        zeroed +=
            credits_[step][cell] == Credit::wrong && submission_.steps[step][cell] == Decimal(0)
                ? 1
                : 0;
      }
      return zeroed > 1;
    });
  }

  /// A line of nothing but zeros, where the right line is not, counts as left blank.
  bool is_all_zeros(std::size_t step) const {
    const auto& written = submission_.steps[step];
    const auto is_zero = [](const std::optional<Decimal>& cell) { return cell.value_or(0) == 0; };
    const auto differs = [](Credit credit) {
      return credit == Credit::follows || credit == Credit::wrong;
    };
    return faults_.size() > 1 && std::all_of(written.begin(), written.end(), is_zero) &&
           std::any_of(credits_[step].begin(), credits_[step].end(), differs);
  }

  /// Whether each fault is a y that goes by the sign of a z which should be 0 and is only noise.
  bool rounding_broke_ties() const {
    return std::all_of(faults_.begin(), faults_.end(), [&](const auto& fault) {
      const auto& written = submission_.steps[fault.first];
      const Decimal z = written[z_cell].value_or(0);
      return fault.second == y_cell && z != 0 && Agreement::within_noise(z, 0) &&
             (z > 0) == (*written[y_cell] > 0);
    });
  }

  std::vector<std::string> causes() const {
    if (rounding_broke_ties()) return {"float-rounding"};
    std::vector<std::string> found;
    for (const Habit& habit : habits(exercise_.drill.learner)) {
      const bool is_new = std::find(found.begin(), found.end(), habit.cause) == found.end();
      if (is_new && explains(habit, exercise_, submission_, agrees_))
        found.emplace_back(habit.cause);
    }
    if (found.empty() && faults_.size() == 1) found.emplace_back("slip");
    return found;
  }

  const Exercise& exercise_;
  const Submission& submission_;
  const Scheme& scheme_;
  Agreement agrees_;
  std::vector<std::vector<Credit>> credits_;
  std::vector<std::pair<std::size_t, std::size_t>> faults_;  // by step and cell, marked or not
  std::vector<std::size_t> shortcuts_;                       // steps whose faults spare later work
  bool never_leaves_zero_ = true;
};

}  // namespace

Marks mark(const Exercise& exercise, const Submission& submission, const Scheme& scheme) {
  return Marker(exercise, submission, scheme).marks();
}

}  // namespace perceptrace
