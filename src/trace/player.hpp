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
  /// Whether its numbers have stopped being finite. It then meets no more rows.
  virtual bool diverged() const { return false; }
};

/// The player of a model that never changes, and so gets the same rows wrong in every epoch.
class FixedPlayer : public Player {
 public:
  template <class IsWrong>
  FixedPlayer(Parameters parameters, const Lesson& lesson, const IsWrong& is_wrong)
      : parameters_(std::move(parameters)) {
    for (std::size_t row = 0; row < lesson.data.rows(); ++row) {
      if (is_wrong(row)) wrong_rows_.push_back(row);
    }
  }

  std::int64_t pass(std::span<const std::uint32_t> /*order*/) override {
    return static_cast<std::int64_t>(wrong_rows_.size());
  }
  bool end_epoch(std::int64_t /*epoch*/, std::int64_t /*mistakes*/) override { return false; }
  void describe(EpochEnd& end) const override {
    end.parameters = parameters_;
    end.wrong = wrong_rows_.size();
  }
  void describe(Result& result) const override {
    result.parameters = parameters_;
    result.wrong_rows = wrong_rows_;
  }

 private:
  Parameters parameters_;
  std::vector<std::size_t> wrong_rows_;
};

std::unique_ptr<Player> make_player(const McCullochPitts& neuron, const Lesson& lesson);
std::unique_ptr<Player> make_player(const Perceptron& learner, const Lesson& lesson);
std::unique_ptr<Player> make_player(const Circuit& circuit, const Lesson& lesson);
std::unique_ptr<Player> make_player(const Network& network, const Lesson& lesson);

/// The step's record of this kind. The one from the step before is reused, to spare its memory.
template <class Work>
Work& work_of(Step& step) {
  if (!std::holds_alternative<Work>(step.work)) step.work.emplace<Work>();
  return std::get<Work>(step.work);
}

}  // namespace perceptrace
