#include "kinds/misconceptions.hpp"

#include "working/functions.hpp"

namespace perceptrace {
namespace {

using Gravity = Misconception::Gravity;

Term z_of(Method& method) { return method.term(method.decisions[0].second.z); }

/// Swaps y for one that goes by the signs of z − level and of the target.
void answer_by(Method& method, const Decimal& level, const std::function<int(int, int)>& answer) {
  const Term z = level == 0 ? z_of(method) : z_of(method) - method.constant(level);
  method.swap(method.outputs[0][0], by_signs(z, method.term(method.first_target()), answer));
}

}  // namespace

Misconception& Misconceiver::add(std::string_view cause, Skill skill,
                                 std::function<void(Method&)> edit) {
  return all_.emplace_back(Misconception{cause, skill, std::move(edit)});
}

Misconception& Misconceiver::add_correction(std::string_view cause,
                                            const std::function<void(Parts&, Method&)>& change) {
  return add(cause, Skill::update, [change, weighs_rows = model_.weighs_rows](Method& method) {
    for (const Slot slot : method.slots_of(symbol::change)) {
      const Place at = method.quantities[slot].at;
      const bool has_input = !at.is_bias && !weighs_rows;
      const Term whole = method.formula_of(slot);
      const Term step = has_input ? whole.left() : whole;
      Parts parts{step.left(), step.right(), has_input ? whole.right() : Term(1), at};
      change(parts, method);
      const Term one = method.constant(1);  // so that two literals never meet
      const Term changed = (one * parts.rate) * parts.push;
      method.swap(slot, has_input ? changed * parts.input : changed);
    }
  });
}

void Misconceiver::about_ties() {
  const Labels labels = model_.labels;
  const AtZero own = model_.at_zero;
  const auto add_tie = [&](const std::function<int(int target)>& on_a_tie) {
    add("tie-rule", Skill::decide, [=](Method& method) {
      answer_by(method, 0, [&](int side, int target) {
        if (side != 0) return side > 0 ? labels.fire : labels.rest;
        return on_a_tie(target > 0 ? labels.fire : labels.rest);
      });
    }).gravity = Gravity::convention;
  };
  for (const AtZero other : {AtZero::fire, AtZero::rest, AtZero::mistake, AtZero::undecided}) {
    if (other == own || (other == AtZero::undecided && labels.rest == 0)) continue;
    add_tie([=](int target) { return step_function(0, other, labels, target); });
  }
  // With the test t·z < 0, a tie passes for right, whatever is written for y.
  add_tie([](int target) { return target; });
  for (const AtZero written : {AtZero::fire, AtZero::rest, AtZero::mistake, AtZero::undecided}) {
    add_tie([=](int target) { return step_function(0, written, labels, target); });
    all_.back().then([](Method& method) {
      method.trigger = method.decisions[0].second.z;
      for (const Slot slot : method.slots_of(symbol::change)) {
        const Term error = method.term(method.slots_of(symbol::error)[0]);
        const Term whole = method.formula_of(slot);
        const Term is_wrong = by_signs(error, error, [](int own, int) { return own != 0 ? 1 : 0; });
        method.swap(slot, (is_wrong * whole.left()) * whole.right());
      }
    });
  }
}

void Misconceiver::about_the_answer() {
  if (!model_.margin) about_ties();
  if (model_.learns_bias || model_.start.sign(model_.start.size() - 1) != 0) {
    add("bias-left-out", Skill::forward, [](Method& method) {
      method.swap(method.decisions[0].second.z, method.term(method.slots_of(symbol::sum)[0]));
    });
  }
  for (const int at_zero : model_.labels.rest == 0 ? std::vector{1, 0, -1} : std::vector<int>()) {
    add("other-labels", Skill::decide, [at_zero](Method& method) {
      answer_by(method, 0, [&](int side, int) { return side != 0 ? side : at_zero; });
    }).is_planted = false;
  }
  for (const Decimal& level : {Decimal::of_units(5, 1), Decimal(1)}) {
    for (const AtZero at_level : {AtZero::fire, AtZero::rest}) {
      add("firing-level", Skill::decide, [=, labels = model_.labels](Method& method) {
        answer_by(method, level,
                  [&](int side, int) { return step_function(side, at_level, labels, 1); });
      }).is_planted = false;
    }
  }
}

void Misconceiver::about_the_bias() {
  if (!model_.learns_bias) return;
  const auto bias_times = [&](std::string_view cause, double factor) {
    add_correction(cause, [factor](Parts& parts, Method&) {
      if (parts.at.is_bias) parts.rate = parts.rate * factor;
    });
  };
  bias_times("bias-not-updated", 0);
  bias_times("bias-sign", -1);
  if (model_.is_line() && model_.shape.inputs() > 1)
    bias_times("bias-per-input", static_cast<double>(model_.shape.inputs()));
}

void Misconceiver::about_the_size(bool rate_is_one) {
  const auto leave_rate_out = [&](bool of_weights, bool of_bias) {
    add_correction("rate-left-out", [=](Parts& parts, Method& method) {
      if (parts.at.is_bias ? of_bias : of_weights) parts.rate = method.constant(1);
    });
  };
  if (!rate_is_one) leave_rate_out(true, true);
  if (!rate_is_one && model_.learns_bias) {
    leave_rate_out(true, false);
    leave_rate_out(false, true);
  }
  if (!model_.weighs_rows)
    add_correction("input-left-out", [](Parts& parts, Method&) { parts.input = 1; });
}

void Misconceiver::about_replaced_weights() {
  for (const bool with_bias : {true, false}) {
    add("weights-replaced", Skill::update, [with_bias](Method& method) {
      for (const Change& change : method.changes) {
        if (with_bias || !change.at.is_bias) method.swap(change.after, method.term(change.delta));
      }
    }).is_planted = false;
  }
}

void Misconceiver::about_keeping_weights() {
  Misconception& never = add("never-updates", Skill::update, [](Method& method) {
    hold_parameters(method, [](const Place&) { return true; });
  });
  never.gravity = Gravity::no_work;
  never.is_planted = false;
  about_replaced_weights();
  Misconception& reset = add("weights-reset", Skill::update);
  reset.resets = true;
  reset.gravity = Gravity::no_work;
  Misconception& before = add("weights-before", Skill::update);
  before.lists_weights_before = true;
  before.gravity = Gravity::convention;
}

void hold_parameters(Method& method, const std::function<bool(const Place&)>& applies) {
  for (const Change& change : method.changes) {
    if (applies(change.at)) method.swap(change.after, method.parameter(change.parameter));
  }
}

}  // namespace perceptrace
