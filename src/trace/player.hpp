// One model's part in a run. A player calls its model's arithmetic and records it as events.
#pragma once

#include <memory>
#include <span>

#include "trace/events.hpp"

namespace perceptrace {

class Player {
 public:
  virtual ~Player() = default;

  /// Meets one row and records what happened in `step`, whose `at` says which row.
  virtual void step(Step& step) = 0;
  /// Meets all the rows, recording nothing. Returns the count of mistakes.
  virtual std::int64_t pass(std::span<const std::uint32_t> order) = 0;
  /// Does what is due when an epoch ends. Returns whether it has learnt the rows.
  virtual bool end_epoch(std::int64_t epoch, std::int64_t mistakes) = 0;

  /// Fills in the state in which the last epoch ended.
  virtual void describe(EpochEnd& end) const = 0;
  /// Fills in the final parameters and the rows that they get wrong.
  virtual void describe(Result& result) const = 0;

  /// A digest of the weights, for a player whose future depends on nothing else.
  virtual std::optional<std::uint64_t> fingerprint() const { return std::nullopt; }
};

std::unique_ptr<Player> make_player(const McCullochPitts& neuron, const Lesson& lesson);
std::unique_ptr<Player> make_player(const Perceptron& learner, const Lesson& lesson);

/// The step's record of this kind. The one from the step before is reused, to spare its memory.
template <class Work>
Work& work_of(Step& step) {
  if (!std::holds_alternative<Work>(step.work)) step.work.emplace<Work>();
  return std::get<Work>(step.work);
}

}  // namespace perceptrace
