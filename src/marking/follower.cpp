#include "marking/follower.hpp"

#include <algorithm>
#include <utility>

namespace perceptrace {
namespace {

class Follower {
 public:
  Follower(const Exercise& exercise, const Submission& submission, const Agreement& agrees,
           const Habits& habits, bool by_key)
      : exercise_(exercise),
        submission_(submission),
        agrees_(agrees),
        by_key_(by_key),
        as_written_(exercise, habits),
        unrounded_(as_written_) {}

  /// False where the pencil has no more steps.
  bool begin_step() { return as_written_.begin_step() && unrounded_.begin_step(); }
  std::size_t row() const { return as_written_.row(); }

  void judge_step(const Answers& answers, Judged& judged) {
    const std::size_t step = judged.steps.size();
    Followed& line = judged.steps.emplace_back();
    const bool is_worked = line.is_worked = has_any(answers);
    const bool is_final = exercise_.question.ask == Ask::final;
    bool calls_for_change = false;
    std::vector<Decimal> state;
    for (std::size_t box = 0; box < answers.size(); ++box) {
      Decimal due;
      Credit credit = judge(step, box, answers[box], due);
      line.is_idle.push_back(due == 0);
      if (exercise_.boxes[box].is_parameter()) {
        const Decimal& before =
            is_final ? exercise_.start[box - exercise_.first_parameter] : as_written_.carried(box);
        const bool changes = !Agreement::within_noise(due, before);
        state.push_back(before);
        calls_for_change |= changes;
        line.is_idle.back() = !changes;
        line.moves |= answers[box] && !Agreement::within_noise(*answers[box], before);
        // Nobody need copy down a weight that stays as it was.
        if (credit == Credit::blank && !changes && is_worked) credit = Credit::right;
      }
      if (credit == Credit::blank && has_converged_ && !is_worked) credit = Credit::right;
      line.credits.push_back(credit);
      if (credit == Credit::wrong) judged.faults.push_back({step, box, answers[box], due});
    }
    line.is_new = met_.is_new(row(), std::move(state));
    is_clean_ &= is_worked && !calls_for_change;
    if (!as_written_.ends_epoch()) return;
    // Whoever has had an epoch with no mistake was right to stop, however soon a slip brought it.
    has_converged_ |= std::exchange(is_clean_, true) && exercise_.lesson.early_stop &&
                      !exercise_.is_long() && submission_.layout == Submission::Layout::steps;
  }

 private:
  /// Also leaves the student's own value under each pencil, for the boxes that follow.
  Credit judge(std::size_t step, std::size_t box, const std::optional<Decimal>& written,
               Decimal& due) {
    const bool is_sum = box == 0 && submission_.lists_sums;
    const auto left_out = [&](const Pencil& pencil) { return is_sum ? pencil.bias() : 0; };
    const auto worked_out = [&](Pencil& pencil) {
      std::optional<Decimal> value = pencil.work_out(box);
      if (value && is_sum) *value += -pencil.bias();
      return value;
    };
    const std::optional<Decimal> from_written = worked_out(as_written_);
    const std::optional<Decimal> from_unrounded = worked_out(unrounded_);
    due = from_written.value_or(0);
    if (!written) return Credit::blank;

    std::optional<Decimal> from_key;
    if (by_key_) from_key = is_sum ? exercise_.sum(step) : exercise_.key[step][box];
    const auto agrees = [&](const std::optional<Decimal>& value) {
      return value && agrees_(box, *written, *value);
    };
    const bool is_right = agrees(from_key);
    const std::optional<Decimal> meant = agrees(from_unrounded) ? from_unrounded
                                         : is_right             ? from_key
                                         : agrees(from_written) ? from_written
                                                                : std::nullopt;
    const bool is_noise = meant && Agreement::within_noise(*written, *meant);
    as_written_.overwrite(box, (is_noise ? *meant : *written) + left_out(as_written_));
    unrounded_.overwrite(box, meant.value_or(*written) + left_out(unrounded_));
    return is_right ? Credit::right : meant ? Credit::follows : Credit::wrong;
  }

  const Exercise& exercise_;
  const Submission& submission_;
  const Agreement& agrees_;
  bool by_key_;
  // A student goes on from values as they were written, or as they were before that rounding.
  Pencil as_written_;
  Pencil unrounded_;
  bool is_clean_ = true;  // this epoch, so far
  bool has_converged_ = false;
  MetStates met_;
};

}  // namespace

bool MetStates::is_new(std::size_t row, std::vector<Decimal> weights) {
  if (weights.empty() || dot(weights, weights) != 0) weights.emplace_back(row);
  return met_.insert(std::move(weights)).second;
}

std::optional<Judged> follow(const Exercise& exercise, const Submission& submission,
                             const Agreement& agrees,
                             const std::vector<const Misconception*>& wrong,
                             std::size_t most_faults, std::size_t* failed_at) {
  const Habits habits(exercise, wrong);
  Follower follower(exercise, submission, agrees, habits, wrong.empty());
  const bool keeps_order = habits.course == Misconception::Course::as_set;
  const Answers unworked(exercise.boxes.size());
  Judged judged;
  while (follower.begin_step()) {
    const std::size_t step = judged.steps.size();
    const Submission::Line* line =
        step < submission.lines.size() ? &submission.lines[step] : nullptr;
    follower.judge_step(keeps_order       ? submission.steps[step]
                        : line != nullptr ? line->answers
                                          : unworked,
                        judged);
    const bool strays =
        !keeps_order && line != nullptr && line->row.value_or(follower.row()) != follower.row();
    if (judged.faults.size() <= most_faults && !strays) continue;
    if (failed_at != nullptr) *failed_at = judged.faults.empty() ? step : judged.faults[0].step;
    return std::nullopt;
  }
  // Another order explains nothing unless it accounts for every line.
  const bool leaves_lines = habits.course == Misconception::Course::skips_last_row &&
                            submission.lines.size() > judged.steps.size();
  if (!keeps_order && (submission.layout != Submission::Layout::steps || leaves_lines))
    return std::nullopt;
  judged.steps.resize(exercise.steps.size(),
                      {.credits = std::vector(unworked.size(), Credit::blank),
                       .is_idle = std::vector<bool>(unworked.size())});
  return judged;
}

}  // namespace perceptrace
