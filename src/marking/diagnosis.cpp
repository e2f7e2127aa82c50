#include "marking/diagnosis.hpp"

#include <algorithm>
#include <utility>

namespace perceptrace {
namespace {

using Gravity = Misconception::Gravity;

class Diagnoser {
 public:
  Diagnoser(const Exercise& exercise, const Submission& submission, const Agreement& agrees,
            const Judged& judged)
      : exercise_(exercise), submission_(submission), agrees_(agrees), judged_(judged) {}

  std::optional<Diagnosis> diagnose() {
    for (const Misconception& wrong : exercise_.examined().misconceptions()) try_alone(wrong);
    const auto keeps_order = [](const auto& entry) {
      return entry.first->course == Misconception::Course::as_set;
    };
    if (submission_.has_other_order && !std::all_of(alone_.begin(), alone_.end(), keeps_order))
      std::erase_if(alone_, keeps_order);
    if (!alone_.empty()) return best_of(alone_);
    if (submission_.has_other_order) return try_beside_an_order();
    // A few final weights could be fitted by almost any two causes.
    if (judged_.faults.size() < 2 || exercise_.question.ask == Ask::final) return std::nullopt;
    if (auto pair = try_pairs()) return pair;
    if (!beside_a_slip_.empty()) return best_of(beside_a_slip_);
    return std::nullopt;
  }

 private:
  using Found = std::vector<std::pair<const Misconception*, Judged>>;

  /// Whether each fault is a y that goes by the sign of a z which should be 0 and is only noise.
  bool rounding_broke_ties() const {
    return std::all_of(judged_.faults.begin(), judged_.faults.end(), [&](const Fault& fault) {
      const Decimal z = submission_.steps[fault.step][0].value_or(0);
      return exercise_.boxes[fault.box].name == "y" && z != 0 && Agreement::within_noise(z, 0) &&
             (z > 0) == (*fault.written > 0);
    });
  }

  void try_alone(const Misconception& wrong) {
    const std::size_t faults = judged_.faults.size();
    const bool keeps_order = wrong.course == Misconception::Course::as_set;
    if (keeps_order ? faults == 0 : faults == 0 && !submission_.has_other_order) return;
    if (wrong.in_doubles && rounding_broke_ties()) {
      // A program's sums may be in any order, so its noise need not be ours.
      Judged forgiven = judged_;
      for (const Fault& fault : std::exchange(forgiven.faults, {}))
        forgiven.steps[fault.step].credits[fault.box] = Credit::follows;
      alone_ = {{&wrong, std::move(forgiven)}};
      is_settled_ = true;
    }
    if (is_settled_) return;
    // To be named beside a slip, a cause must account for more than could be a second one.
    const bool may_have_slip = keeps_order && wrong.cause != "never-updates" &&
                               faults >= (wrong.gravity == Gravity::convention ? 2 : 3);
    std::size_t failed_at = 0;
    auto judged =
        follow(exercise_, submission_, agrees_, {&wrong}, may_have_slip ? 1 : 0, &failed_at);
    if (judged && !judged->faults.empty()) failed_at = judged->faults[0].step;
    if (keeps_order && failed_at >= judged_.faults[0].step) fitting_so_far_.push_back(&wrong);
    if (judged)
      (judged->faults.empty() ? alone_ : beside_a_slip_).emplace_back(&wrong, std::move(*judged));
  }

  /// Where the rows come otherwise, that must be one of the causes.
  std::optional<Diagnosis> try_beside_an_order() const {
    const std::vector<Misconception>& all = exercise_.examined().misconceptions();
    for (const Misconception& order : all) {
      for (std::size_t i = 0; order.course != Misconception::Course::as_set && i < all.size();
           ++i) {
        if (all[i].course != Misconception::Course::as_set) continue;
        if (auto judged = follow(exercise_, submission_, agrees_, {&all[i], &order}, 0))
          return Diagnosis{{&order, &all[i]}, true, std::move(*judged)};
      }
    }
    return std::nullopt;
  }

  /// Whether it changes the step that has the table's first fault.
  bool acts_on_first_fault(const Misconception& wrong) const {
    const Habits habits(exercise_, {&wrong});
    Pencil pencil(exercise_, habits);
    StepValues values;
    const Fault& first = judged_.faults[0];
    for (std::size_t step = 0; step <= first.step && pencil.begin_step(); ++step)
      values = pencil.work_step();
    return !agrees_(first.box, values[first.box], exercise_.key[first.step][first.box]);
  }

  /// Neither of a pair can have spoilt an earlier step, and one must be to blame for the first
  /// fault.
  std::optional<Diagnosis> try_pairs() const {
    std::optional<Diagnosis> best;
    for (const Misconception* first : fitting_so_far_) {
      if (!acts_on_first_fault(*first)) continue;
      for (const Misconception* second : fitting_so_far_) {
        if (second->cause == first->cause || (best && !is_milder(first, second, *best))) continue;
        // Edits build on each other in the order in which they are listed.
        auto judged = follow(exercise_, submission_, agrees_,
                             {std::min(first, second), std::max(first, second)}, 0);
        if (judged) best = {{first, second}, true, std::move(*judged)};
      }
    }
    // One cause and a slip is the simpler story, unless the second cause shows more than once.
    return beside_a_slip_.empty() || (best && is_a_convention_and_that(*best)) ? best
                                                                               : std::nullopt;
  }

  static bool is_milder(const Misconception* a, const Misconception* b, const Diagnosis& than) {
    return std::max(a->gravity, b->gravity) <
           std::max(than.causes[0]->gravity, than.causes[1]->gravity);
  }

  /// A tie seldom comes twice, so a single fault is all that its rule can show.
  static bool is_a_convention_and_that(const Diagnosis& pair) {
    return std::min(pair.causes[0]->gravity, pair.causes[1]->gravity) == Gravity::convention;
  }

  Diagnosis best_of(Found& found) const {
    // Weights that never move fit many a wrong formula, by never using it.
    const auto is_idle = [](const auto& entry) { return entry.first->cause == "never-updates"; };
    if (std::any_of(found.begin(), found.end(), is_idle) || !ever_moves(judged_)) {
      const auto is_beside_the_point = [&](const auto& entry) {
        return !is_idle(entry) && entry.first->skill == Skill::update;
      };
      if (!std::all_of(found.begin(), found.end(), is_beside_the_point))
        std::erase_if(found, is_beside_the_point);
    }
    std::stable_sort(found.begin(), found.end(), [](const auto& a, const auto& b) {
      return a.first->gravity < b.first->gravity;
    });
    Diagnosis diagnosis{.judged = std::move(found[0].second)};
    for (const auto& [wrong, judged] : found) {
      const auto is_the_same = [cause = wrong->cause](const Misconception* named) {
        return named->cause == cause;
      };
      if (std::none_of(diagnosis.causes.begin(), diagnosis.causes.end(), is_the_same))
        diagnosis.causes.push_back(wrong);
    }
    return diagnosis;
  }

  const Exercise& exercise_;
  const Submission& submission_;
  const Agreement& agrees_;
  const Judged& judged_;
  Found alone_;
  Found beside_a_slip_;
  std::vector<const Misconception*> fitting_so_far_;
  bool is_settled_ = false;
};

}  // namespace

std::optional<Diagnosis> diagnose(const Exercise& exercise, const Submission& submission,
                                  const Agreement& agrees, const Judged& judged) {
  if (judged.faults.empty() && !submission.has_other_order) return std::nullopt;
  return Diagnoser(exercise, submission, agrees, judged).diagnose();
}

bool ever_moves(const Judged& judged) {
  return std::any_of(judged.steps.begin(), judged.steps.end(),
                     [](const Followed& step) { return step.moves; });
}

}  // namespace perceptrace
