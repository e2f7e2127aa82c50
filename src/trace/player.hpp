// One model's part in a run. A player holds the model's numbers, and runs its rule on them.
#pragma once

#include <span>

#include "trace/events.hpp"

namespace perceptrace {

class Player {
 public:
  virtual ~Player() = default;

  /// Writes the givens of the model's method, as they stand before this row.
  virtual void write_givens(std::size_t row, Numbers& values) const = 0;
  /// Whether it wants the row whose turn it is.
  virtual bool meets(std::size_t /*row*/) const { return true; }
  /// Meets the step's row, and notes in the step what came of it.
  virtual void meet(Step& step) = 0;
  /// Gives the step's quantities their values. As a rule, their formulas do that.
  virtual void work_out(Step& step) const;
  /// Meets all the rows, with nobody watching. Returns the count of mistakes. A player may have
  /// a quicker way than step by step.
  virtual std::int64_t pass(RowOrder order);
  /// Does what is due when an epoch ends. Returns a reason to stop, if it has one of its own.
  virtual std::optional<Stop> end_epoch(std::int64_t epoch, std::int64_t mistakes) = 0;
  /// Writes the givens as they stood before the last epoch's batch. False where it had none.
  virtual bool write_batch(Numbers& /*values*/) const { return false; }

  /// Fills in the state in which the last epoch ended.
  virtual void describe(EpochEnd& end) const = 0;
  /// Fills in the final parameters and the rows that they get wrong.
  virtual void describe(Result& result) const = 0;

  /// A digest of the weights, for a player whose future depends on nothing else.
  virtual std::optional<std::uint64_t> fingerprint() const { return std::nullopt; }
};

/// The player of a model that never changes, and so gets the same rows wrong in every epoch.
std::unique_ptr<Player> fixed_player(const Model& model, const Lesson& lesson);

}  // namespace perceptrace
