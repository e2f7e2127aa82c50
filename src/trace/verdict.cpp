#include "trace/verdict.hpp"

#include <algorithm>

#include "proof/held_bias.hpp"
#include "trace/runner.hpp"

namespace perceptrace {
namespace {

/// How many times a rate can decay before it is 10^−12 of what it was.
std::int64_t decays_until_spent(const Decay& decay, std::int64_t most) {
  const double factor = decay.factor.estimate();
  std::int64_t decays = 0;
  for (double left = 1; left > 1e-12 && decays < most; left *= factor) ++decays;
  return decays;
}

/// The rows are separable. Runs on in silence to see what would have happened.
std::optional<Verdict> why_not_yet(const Lesson& lesson, const Result& result) {
  const Perceptron& learner = *lesson.models[result.model].kind->perceptron();
  constexpr std::size_t affordable_cells = 4'000'000;
  const std::size_t epoch_cost = lesson.data.rows() * (lesson.inputs.size() + 1) *
                                     (learner.keep == Keep::best ? lesson.data.rows() : 1) +
                                 (learner.batch ? 200 : 10);
  std::int64_t more =
      std::max<std::int64_t>(1, static_cast<std::int64_t>(affordable_cells / epoch_cost));
  bool rate_spent = false;
  if (learner.decay) {
    const std::int64_t life = decays_until_spent(*learner.decay, more) * learner.decay->every;
    rate_spent = life < more;
    more = std::min(more, life);
  }

  const Result later =
      result.stop == Stop::cycle ? result : train_alone(lesson, result.model, result.epochs + more);
  if (later.stop == Stop::converged) return Verdict{Cause::needs_more_epochs, later.epochs};
  const bool held = !learner.rule.learn_bias;
  // What follows is about getting rows right, and a margin asks for more than that.
  if (held && learner.margin) return std::nullopt;
  const Room room =
      held ? room_with_bias(lesson.data, learner.start.bias, learner.rule.at_zero) : Room::some;
  if (room == Room::none) return Verdict{Cause::bias_cannot_learn, {}, true};
  if (rate_spent) return Verdict{Cause::rate_decayed, {}};
  if (room == Room::only_on_ties) return Verdict{Cause::needs_a_tie, {}};
  if (later.stop == Stop::cycle)
    return Verdict{held ? Cause::bias_cannot_learn : Cause::rounding, {}};

  // The convergence theorem needs a constant rate, and a bias that learns or is not needed.
  if (learner.decay) return std::nullopt;
  if (held && room_with_bias(lesson.data, 0, learner.rule.at_zero) != Room::some) {
    if (lesson.order == Order::reshuffle || learner.pick == Pick::random_mistake)
      return Verdict{Cause::bias_cannot_learn, {}};
    // A cycle would have been seen, so the weights are still on their way somewhere.
    return Verdict{.cause = Cause::needs_more_epochs, .is_promised = false};
  }
  return Verdict{Cause::needs_more_epochs, {}};
}

}  // namespace

void explain(const Lesson& lesson, Outcome& outcome) {
  if (lesson.prove) outcome.proof = prove(lesson.data);
  if (!lesson.visits_every_row()) return;  // A verdict would speak of rows that it never meets.
  for (Result& result : outcome.results) {
    if (lesson.models[result.model].kind->perceptron() == nullptr || result.stop == Stop::converged)
      continue;
    if (!outcome.proof && !is_quick_to_prove(lesson.data)) return;
    if (!outcome.proof) outcome.proof = prove(lesson.data);
    result.verdict = std::holds_alternative<Contradiction>(*outcome.proof)
                         ? Verdict{Cause::not_separable, {}}
                         : why_not_yet(lesson, result);
  }
}

}  // namespace perceptrace
