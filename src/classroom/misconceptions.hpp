// The ways in which students get the rule wrong, and a replay of an exercise under each.
#pragma once

#include <string_view>

#include "classroom/exercise.hpp"

namespace perceptrace {

/// A way of working. With nothing changed, it is the right one.
struct Habit {
  /// A correction that goes by the target and not by the error: rate × target × x.
  enum class ByTarget {
    no,
    zero_one_on_mistakes,
    zero_one_unless_sure,
    on_right_answers,
    plus_minus_always,
    zero_one_always
  };

  std::string_view cause;  // Its feedback is the message "cause.NAME", with _ for -.
  Perceptron learner;      // as the student understands it
  int written_error = 1;   // −1 where the table has y − target
  int direction = 1;       // −1 where each correction goes the wrong way
  Decimal bias_factor = 1;
  bool bias_lacks_rate = false;
  bool sum_lacks_bias = false;
  bool update_lacks_inputs = false;
  bool resets = false;
  bool lists_weights_before = false;
  ByTarget by_target = ByTarget::no;
};

/// Every habit that could apply to this learner. A cause may have several, its usual form first.
std::vector<Habit> habits(const Perceptron& learner);

/// Works a drill one step at a time, through the model's own three steps.
class Replay {
 public:
  Replay(const Drill& drill, const Habit& habit);

  StepCells next();
  /// Takes these weights in place of those that the last step ended on.
  void go_on_from(Line line) { line_ = std::move(line); }
  /// Σ wᵢ·xᵢ in the last step.
  const Decimal& sum() const { return sum_; }

 private:
  template <class Weights>
  StepCells work(const Matrix& row, int target);
  int push(int error, int target, const Decimal& z) const;

  const Drill& drill_;
  const Habit& habit_;
  Line line_;
  Line saved_;  // in batch mode
  Decimal rate_;
  Decimal sum_;
  std::size_t step_ = 0;
};

/// What the rule adds to the weights and the bias for that error on that row.
Line correction(const Matrix& row, int error, const Decimal& rate, const Rule& rule);

}  // namespace perceptrace
