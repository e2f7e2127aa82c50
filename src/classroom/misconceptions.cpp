#include "classroom/misconceptions.hpp"

#include "number/double_weights.hpp"
#include "number/exact_weights.hpp"

namespace perceptrace {
namespace {

using ByTarget = Habit::ByTarget;

Line zero_line(std::size_t inputs) { return {std::vector<Decimal>(inputs), 0}; }

template <class Weights>
Line correction_in(const Matrix& row, int error, const Decimal& rate, const Rule& rule) {
  Weights change(zero_line(row.columns()), row, rate);
  if (error != 0) update(change, 0, error, Weights::number(rate), rule);
  return change.line();
}

template <class Weights>
void add_to(Line& line, const Line& change) {
  const auto add = [](Decimal& to, const Decimal& more) {
    to = Weights::decimal(Weights::number(to) + Weights::number(more));
  };
  for (std::size_t i = 0; i < line.weights.size(); ++i) add(line.weights[i], change.weights[i]);
  add(line.bias, change.bias);
}

}  // namespace

Line correction(const Matrix& row, int error, const Decimal& rate, const Rule& rule) {
  return correction_in<ExactWeights>(row, error, rate, rule);
}

std::vector<Habit> habits(const Perceptron& learner) {
  std::vector<Habit> all;
  const auto add = [&](std::string_view cause) -> Habit& {
    return all.emplace_back(Habit{cause, learner});
  };
  const Rule& rule = learner.rule;
  const std::size_t inputs = learner.start.weights.size();

  for (const AtZero other : {AtZero::fire, AtZero::rest}) {
    if (other != rule.at_zero) add("tie-rule").learner.rule.at_zero = other;
  }
  if (learner.arithmetic == Arithmetic::exact)
    add("float-rounding").learner.arithmetic = Arithmetic::doubles;
  for (const auto& [written, direction] : {std::pair(-1, -1), std::pair(1, -1), std::pair(-1, 1)}) {
    add("error-sign").written_error = written;
    all.back().direction = direction;
  }
  if (rule.learn_bias || learner.start.bias != 0) add("bias-left-out").sum_lacks_bias = true;
  if (rule.learn_bias) {
    add("bias-not-updated").learner.rule.learn_bias = false;
    add("bias-sign").bias_factor = -1;
    if (inputs > 1) add("bias-per-input").bias_factor = inputs;
  }
  if (learner.rate != 1 || learner.decay) {
    for (const Decimal& bias_factor : {Decimal(1), learner.rate}) {
      add("rate-left-out").bias_factor = bias_factor;
      all.back().learner.rate = 1;
      all.back().learner.decay.reset();
    }
    if (rule.learn_bias) add("rate-left-out").bias_lacks_rate = true;
  }
  add("input-left-out").update_lacks_inputs = true;
  if (!learner.batch) add("batch-update").learner.batch = true;
  add("weights-reset").resets = true;
  if (rule.labels.rest == -1)
    add("step-size").learner.rule.update =
        rule.update == Update::error ? Update::target : Update::error;
  for (const Update size : {rule.update, Update::target}) {
    for (const ByTarget form :
         {ByTarget::zero_one_on_mistakes, ByTarget::zero_one_unless_sure,
          ByTarget::on_right_answers, ByTarget::plus_minus_always, ByTarget::zero_one_always}) {
      add(form < ByTarget::on_right_answers ? "zero-target" : "update-when-right").by_target = form;
      all.back().learner.rule.update = size;
    }
    if (rule.update == Update::target || rule.labels.rest == 0)
      break;  // The two sizes are the same.
  }
  add("weights-before").lists_weights_before = true;
  return all;
}

Replay::Replay(const Drill& drill, const Habit& habit)
    : drill_(drill),
      habit_(habit),
      line_(habit.learner.start),
      saved_(zero_line(line_.weights.size())),
      rate_(habit.learner.rate) {}

/// The error that the student's correction goes by.
int Replay::push(int error, int target, const Decimal& z) const {
  const Labels labels = habit_.learner.rule.labels;
  const bool fires = target == labels.fire;
  const int towards_target = error_of(target, labels.opposite(target));
  switch (habit_.by_target) {
    case ByTarget::no: break;
    case ByTarget::zero_one_on_mistakes: return fires ? error : 0;
    case ByTarget::zero_one_unless_sure: return fires && z <= 0 ? towards_target : 0;
    case ByTarget::on_right_answers: return error != 0 ? error : target;
    case ByTarget::plus_minus_always: return towards_target;
    case ByTarget::zero_one_always: return fires ? towards_target : 0;
  }
  return error * habit_.direction;
}

template <class Weights>
StepCells Replay::work(const Matrix& row, int target) {
  const Perceptron& learner = habit_.learner;
  const Line before = line_;
  const Weights weights({before.weights, habit_.sum_lacks_bias ? 0 : before.bias}, row);
  typename Weights::Number sum = 0;
  for (std::size_t i = 0; i < row.columns(); ++i) sum += weights.weight(i) * weights.x(0, i);
  sum_ = Weights::decimal(sum);
  const Decimal z = Weights::decimal(sum + weights.bias());
  const int y = forward(weights, 0, target, learner.rule);
  const int error = error_of(target, y);

  if (const int pushed = push(error, target, z); pushed != 0) {
    const Matrix ones = habit_.update_lacks_inputs
                            ? Matrix::of_row(std::vector<Decimal>(row.columns(), 1))
                            : Matrix();
    Line change = correction_in<Weights>(habit_.update_lacks_inputs ? ones : row, pushed, rate_,
                                         learner.rule);
    if (habit_.bias_lacks_rate) change.bias = correction(row, pushed, 1, learner.rule).bias;
    change.bias = change.bias * habit_.bias_factor;
    add_to<Weights>(learner.batch ? saved_ : line_, change);
  }
  if (learner.batch && drill_.ends_epoch(step_))
    add_to<Weights>(line_, std::exchange(saved_, zero_line(row.columns())));
  return cells_of(z, y, error * habit_.written_error, habit_.lists_weights_before ? before : line_);
}

StepCells Replay::next() {
  const Visit& at = drill_.visits[step_];
  const Perceptron& learner = habit_.learner;
  if (habit_.resets && step_ % drill_.rows.size() == 0) line_ = learner.start;
  StepCells cells = learner.arithmetic == Arithmetic::exact
                        ? work<ExactWeights>(drill_.rows[at.row], drill_.targets[at.row])
                        : work<DoubleWeights>(drill_.rows[at.row], drill_.targets[at.row]);
  if (drill_.ends_epoch(step_++) && learner.decay) rate_ = learner.decay->after(at.epoch, rate_);
  return cells;
}

}  // namespace perceptrace
