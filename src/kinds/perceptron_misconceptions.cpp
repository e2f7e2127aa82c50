// The ways in which students get the perceptron wrong.
#include "kinds/misconceptions.hpp"
#include "kinds/perceptron.hpp"

namespace perceptrace {
namespace {

/// What a correction goes by in place of the error, given the sign of z, the target and the error.
using Push = int (*)(int side, int target, int error, Labels labels);

void write_error_backwards(Method& method) {
  const Slot error = method.slots_of(symbol::error)[0];
  method.swap(error, -method.formula_of(error));
}

/// Has `first` done before the misconception's own edit.
void precede(Misconception& wrong, void (*first)(Method&)) {
  wrong.edit = [first, own = wrong.edit](Method& method) {
    first(method);
    own(method);
  };
}

/// The error may be written backwards, or used backwards, or both and so cancel out.
void about_the_error(Misconceiver& all, const Rule& rule) {
  const auto backwards = [](Parts& parts, Method&) { parts.push = -parts.push; };
  all.add("error-sign", Skill::update, write_error_backwards);
  all.add_correction("error-sign", backwards);
  Misconception& both = all.add_correction("error-sign", backwards);
  precede(both, write_error_backwards);
  both.gravity = Misconception::Gravity::convention;

  all.add_correction(
         "label-left-out",
         [](Parts& parts, Method&) { parts.push = sign(parts.push) * sign(parts.push); })
      .is_planted = false;
  all.add_correction("label-left-out",
                     [](Parts& parts, Method& method) {
                       const Term error = method.term(method.slots_of(symbol::error)[0]);
                       parts.push = error * sign(error);
                     })
      .is_planted = false;
  if (rule.labels.rest == 0) return;  // An error is then its own sign.
  all.add_correction("step-size",
                     [by_error = rule.update == Update::error](Parts& parts, Method& method) {
                       parts.push = by_error ? sign(parts.push)
                                             : method.term(method.slots_of(symbol::error)[0]);
                     })
      .gravity = Misconception::Gravity::convention;
}

/// Corrections of rate × target × x, from a book with other labels or another rule.
void about_the_target(Misconceiver& all, const Rule& rule) {
  const auto by_target = [&](std::string_view cause, Update size, Push push_of) {
    const auto push = [=](int side, int target_sign) {
      const int target = target_sign > 0 ? rule.labels.fire : rule.labels.rest;
      const int error = target - step_function(side, rule.at_zero, rule.labels, target);
      const int pushed = push_of(side, target, error, rule.labels);
      return size == Update::error ? pushed : sign(pushed);
    };
    all.add_correction(cause, [push](Parts& parts, Method& method) {
      parts.push = by_signs(method.term(method.decisions[0].second.z),
                            method.term(method.first_target()), push);
      method.trigger = no_slot;
    });
  };
  for (const Update size : {rule.update, Update::target}) {
    by_target("zero-target", size, [](int /*side*/, int target, int error, Labels labels) {
      return target == labels.fire ? error : 0;
    });
    by_target("zero-target", size, [](int side, int target, int /*error*/, Labels labels) {
      return target == labels.fire && side <= 0 ? target - labels.rest : 0;
    });
    by_target("update-when-right", size, [](int /*side*/, int target, int error, Labels) {
      return error != 0 ? error : target;
    });
    by_target("update-when-right", size, [](int /*side*/, int target, int, Labels labels) {
      return target - labels.opposite(target);
    });
    by_target("update-when-right", size,
              [](int /*side*/, int target, int, Labels labels) { return target - labels.rest; });
    if (rule.update == Update::target || rule.labels.rest == 0) break;  // They are one size.
  }
}

void about_the_order(Misconceiver& all, const Perceptron& learner) {
  if (learner.pick != Pick::each) return;
  Misconception& skips = all.add("last-row-skipped", Skill::update);
  skips.course = Misconception::Course::skips_last_row;
  skips.is_planted = false;
  if (learner.batch) return;
  all.add("batch-update", Skill::update).defers = true;
  Misconception& restarts = all.add("restart", Skill::update);
  restarts.course = Misconception::Course::restarts;
  restarts.gravity = Misconception::Gravity::convention;
  restarts.is_planted = false;
}

}  // namespace

std::vector<Misconception> perceptron_misconceptions(const Perceptron& learner,
                                                     const Model& model) {
  Misconceiver all(model);
  all.about_the_answer();
  if (learner.arithmetic == Arithmetic::exact) {
    Misconception& rounding = all.add("float-rounding", Skill::decide);
    rounding.in_doubles = true;
    rounding.gravity = Misconception::Gravity::convention;
    rounding.is_planted = false;  // A student with a pencil cannot have it.
  }
  about_the_error(all, learner.rule);
  all.about_the_bias();
  all.about_the_size(learner.rate == 1 && !learner.decay);
  about_the_target(all, learner.rule);
  about_the_order(all, learner);
  all.about_keeping_weights();
  if (learner.margin) {
    all.add("margin-left-out", Skill::update,
            [](Method& method) { method.trigger = method.slots_of(symbol::error)[0]; });
  }
  return all.all();
}

}  // namespace perceptrace
