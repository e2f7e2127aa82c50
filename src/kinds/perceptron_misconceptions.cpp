// The ways in which students get the perceptron wrong. Each is another convention, or the right
// method with a formula swapped.
#include "kinds/perceptron.hpp"

namespace perceptrace {
namespace {

/// What one correction, rate × push × input, is made of. The bias's input is 1.
struct Parts {
  Term rate;
  Term push;
  Term input;
  bool is_bias;

  Term right() const { return rate * push * input; }
};
using Correction = std::function<Term(const Parts&)>;

/// What a correction goes by in place of the error, given the sign of z, the target and the error.
using Push = int (*)(int side, int target, int error, Labels labels);

class Misconceiver {
 public:
  Misconceiver(const Perceptron& learner, const Model& model)
      : learner_(learner), rule_(learner.rule), model_(model) {}

  std::vector<Misconception> all() {
    about_the_answer();
    about_the_bias();
    about_the_correction();
    about_the_target();
    add("weights-before").lists_weights_before = true;
    return std::move(all_);
  }

 private:
  Misconception& add(std::string_view cause) {
    return all_.emplace_back(Misconception{cause, model_.method()});
  }
  void add_convention(std::string_view cause, const std::function<void(Perceptron&)>& change) {
    Perceptron other = learner_;
    change(other);
    all_.push_back({cause, perceptron_method(other, model_)});
  }
  Misconception& add(std::string_view cause, const Correction& correction) {
    Method& method = add(cause).method;
    for (const Slot change : method.slots_of(symbol::change)) {
      const Place at = method.quantities[change].at;
      const Term step = at.is_bias ? method.term(change) : method.term(change).left();
      const Term input = at.is_bias ? Term(1) : method.term(at.input);
      method.swap(change, correction({step.left(), step.right(), input, at.is_bias}));
    }
    return all_.back();
  }
  static void write_error_backwards(Misconception& wrong) {
    const Slot error = wrong.method.slots_of(symbol::error)[0];
    wrong.method.swap(error, -wrong.method.formula_of(error));
  }

  void about_the_answer() {
    for (const AtZero other : {AtZero::fire, AtZero::rest}) {
      if (other != rule_.at_zero)
        add_convention("tie-rule", [&](Perceptron& own) { own.rule.at_zero = other; });
    }
    if (learner_.arithmetic == Arithmetic::exact)
      add("float-rounding").method.arithmetic = Arithmetic::doubles;

    // The error may be written backwards, or used backwards, or both and so cancel out.
    const Correction backwards = [](const Parts& parts) { return -parts.right(); };
    write_error_backwards(add("error-sign"));
    add("error-sign", backwards);
    write_error_backwards(add("error-sign", backwards));
  }

  void about_the_bias() {
    Misconception& left_out = add("bias-left-out");
    Method& method = left_out.method;
    method.swap(method.slots_of(symbol::z)[0], method.term(method.slots_of(symbol::sum)[0]));
    left_out.applies = [](const Perceptron& own) {
      return own.rule.learn_bias || own.start.bias != 0;
    };
    if (!rule_.learn_bias) return;

    const auto bias_times = [](double factor) {
      return [factor](const Parts& parts) { return parts.right() * (parts.is_bias ? factor : 1); };
    };
    add("bias-not-updated", bias_times(0));
    add("bias-sign", bias_times(-1));
    const std::size_t inputs = model_.shape.inputs();
    if (inputs > 1) add("bias-per-input", bias_times(static_cast<double>(inputs)));
  }

  void about_the_correction() {
    const auto leave_rate_out = [&](bool of_weights, bool of_bias) {
      const Correction correction = [&](const Parts& parts) {
        return (parts.is_bias ? of_bias : of_weights) ? parts.push * parts.input : parts.right();
      };
      add("rate-left-out", correction).applies = [](const Perceptron& own) {
        return own.rate != 1 || own.decay.has_value();
      };
    };
    leave_rate_out(true, true);
    leave_rate_out(true, false);
    if (rule_.learn_bias) leave_rate_out(false, true);
    add("input-left-out", [](const Parts& parts) { return parts.rate * parts.push; });
    if (!learner_.batch) add_convention("batch-update", [](Perceptron& own) { own.batch = true; });
    add("weights-reset").resets = true;
    if (rule_.labels.rest == 0) return;  // An error is then its own sign.
    add_convention("step-size", [](Perceptron& own) {
      own.rule.update = own.rule.update == Update::error ? Update::target : Update::error;
    });
  }

  /// Corrections of rate × target × x, from a book with other labels or another rule.
  void about_the_target() {
    for (const Update size : {rule_.update, Update::target}) {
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
      if (rule_.update == Update::target || rule_.labels.rest == 0) break;  // They are one size.
    }
  }

  void by_target(std::string_view cause, Update size, Push push_of) {
    const Labels labels = rule_.labels;
    const auto push = [&](int side, int target_sign) {
      const int target = target_sign > 0 ? labels.fire : labels.rest;
      const int error = target - step_function(side, rule_.at_zero, labels, target);
      const int pushed = push_of(side, target, error, labels);
      return size == Update::error ? pushed : sign(pushed);
    };
    add(cause, [&](const Parts& parts) {
      Method& method = all_.back().method;
      const Term z = method.term(method.decisions[0].second.z);
      return parts.rate * by_signs(z, method.term(method.first_target()), push) * parts.input;
    }).method.trigger = no_slot;
  }

  const Perceptron& learner_;
  const Rule& rule_;
  const Model& model_;
  std::vector<Misconception> all_;
};

}  // namespace

std::vector<Misconception> perceptron_misconceptions(const Perceptron& learner,
                                                     const Model& model) {
  return Misconceiver(learner, model).all();
}

}  // namespace perceptrace
