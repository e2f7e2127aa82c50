// What the text says about a perceptron's steps, beyond their arithmetic.
#include <fmt/format.h>

#include "kinds/neuron.hpp"
#include "kinds/perceptron.hpp"
#include "tell/commentator.hpp"

namespace perceptrace {
namespace {

/// A remark teaches the first few times. After that it is noise.
constexpr int repeats_of_a_remark = 2;

class PerceptronCommentator final : public Commentator {
 public:
  PerceptronCommentator(const Perceptron& learner, const Voice& voice, const Model& model,
                        Audience& audience)
      : Commentator(voice, model, audience),
        learner_(learner),
        no_change_(say_("step.right_no_change")),
        fired_(say_("step.fired")),
        rested_(say_("step.rested")) {}

  void remark(const Step& step, const Passage& passage, Slot line, Note& note) override {
    if (passage.phase == Phase::update) {
      remark_on_update(step, line, note);
    } else if (passage.phase == Phase::compare) {
      const bool is_undecided = side(step) == 0 && model_.at_zero == AtZero::mistake;
      const bool has_no_answer = model_.at_zero == AtZero::undecided && error(step) == target(step);
      note.remark = !step.updated     ? no_change_
                    : !step.mistake   ? say_("step.too_close",
                                             abs(step.working.values.exact(z_slot())), *model_.margin)
                    : has_no_answer   ? say_("step.no_answer")
                    : is_undecided    ? say_("step.undecided")
                    : error(step) < 0 ? fired_
                                      : rested_;
    } else if (is_rounding_error(step)) {
      note.remark = say_("step.rounding", fmt::format("{}", step.working.values.real(z_slot())));
    }
  }

  void remark_in_brief(const Step& step, Note& note) override {
    if (is_rounding_error(step)) note.remark = say_("step.right_by_rounding");
  }

  void conclude(const Step& step, Notes& notes) override {
    if (!step.moved(model_)) return;
    if (undo_remarks_ < repeats_of_a_remark) last_update_ = step;
    if (step.mistake && !std::exchange(audience_.knows_why, true)) tell_why(step, notes);
    if (step.pocketed) notes.add(say_("label.pocket")).text = say_("step.pocketed", *step.pocketed);
  }

  void sum_up(const EpochEnd& end, Notes& notes) const override {
    const std::string now = voice_.parameters(model_, end.parameters);
    const bool each_mistake_updates = !learner_.batch && learner_.rule.learn_bias && !model_.margin;
    const std::int64_t too_close = end.updates.value_or(end.mistakes) - end.mistakes;
    std::string made = mistakes_in(end, each_mistake_updates ? "epoch.updates" : "epoch.mistakes");
    if (too_close > 0) made = say_("epoch.close_calls", made, too_close);
    const bool is_clean =
        end.mistakes_since == 0 && too_close == 0 && (!model_.margin || end.since == end.epoch);
    result_line(notes) =
        is_clean ? say_("epoch.clean", now) : say_("epoch.learner", made, now, rows_wrong(end));
    if (end.pocketed) notes.add(say_("label.pocket")).text = say_("step.pocketed", *end.pocketed);
    if (end.next_rate && end.mistakes + too_close > 0) {
      notes.add(say_("label.decay")).text =
          say_("epoch.decay", *end.rate, learner_.decay->factor, *end.next_rate);
    }
  }

  std::string_view reason(const Step& step, const Guess& guess) const override {
    if (!step.updated) return "quiz.no_error";
    if (!step.mistake && !learner_.batch) return "quiz.too_close";
    if (learner_.batch) return "quiz.batch";
    if (guess.right == guess.before) return guess.is_bias ? "quiz.held" : "quiz.zero_input";
    if (guess.given == guess.before) return "quiz.must_move";
    const bool goes_up = guess.given > guess.before;
    return goes_up != (guess.right > guess.before) ? "quiz.wrong_way" : "quiz.wrong_size";
  }

 private:
  Slot z_slot() const { return model_.method().decisions[0].second.z; }
  int side(const Step& step) const { return step.working.values.sign(z_slot()); }
  int target(const Step& step) const { return voice_.lesson.data.classes[step.at.row]; }
  int error(const Step& step) const {
    return target(step) - step.working.values.sign(model_.method().outputs[0][0]);
  }
  Decimal rate(const Step& step) const {
    return step.working.values.exact(model_.method().first_extra());
  }

  /// Whether z is so near 0, beside the terms that it came from, that rounding chose its sign.
  bool is_rounding_error(const Step& step) const {
    const Numbers& values = step.working.values;
    if (values.is_exact() || side(step) == 0) return false;
    const Slot weights = model_.method().first_parameter();
    const std::size_t inputs = model_.shape.inputs();
    double size = std::abs(values.real(weights + inputs));
    for (std::size_t i = 0; i < inputs; ++i)
      size += std::abs(values.real(weights + i) * values.real(i));
    return std::abs(values.real(z_slot())) * 1e13 < std::max(size, rate(step).to_double());
  }

  void remark_on_update(const Step& step, Slot line, Note& note) {
    const Numbers& values = step.working.values;
    const Place& at = model_.method().quantities[line].at;
    if (at.is_bias) return;
    const bool is_stepping = audience_.pace == Pace::stepping;
    if (values.sign(at.input) == 0) {
      if (!is_stepping && zero_remarks_ == repeats_of_a_remark) return;
      note.remark = say_("step.zero_input");
      if (!is_stepping) ++zero_remarks_;
    } else if (last_update_ && undo_remarks_ < repeats_of_a_remark) {
      // Other updates may have come between two that are told.
      if (last_update_->working.parameters_after() != step.working.parameters_before()) return;
      const Slot delta = model_.method().changes[at.input].delta;
      if (values.exact(delta) != -last_update_->working.values.exact(delta)) return;
      note.remark = say_("step.undoes", voice_.lesson.data.number_of(last_update_->at.row));
      if (!is_stepping) ++undo_remarks_;
    }
  }

  /// The reason that the rule works: try the same row again, and z has moved the right way.
  void tell_why(const Step& step, Notes& notes) const {
    const std::vector<Decimal> x = voice_.lesson.data.x.row(step.at.row);
    const Line before = line_of(step.working.parameters_before());
    const Line after = line_of(step.working.parameters_after());
    const Decimal move = after.z(x) - before.z(x);
    std::string& text = notes.add(say_("label.why")).text;
    if (move.sign() == 0) {
      text =
          say_(dot(x, x).sign() == 0 && !model_.learns_bias ? "step.cannot_move" : "step.swallowed",
               voice_.offset_name(model_.wording));
      return;
    }
    const auto written = [&](const Decimal& value) {
      return step.working.values.is_exact() ? shown(value) : shown(value.significant(15));
    };
    std::string sum;
    append_products(sum, after.weights, x);
    if (model_.wording == Wording::threshold) {
      text = say_("step.why_sum", sum, written(dot(after.weights, x)), -after.bias,
                  written(dot(before.weights, x)), -before.bias);
    } else {
      text = say_("step.why", sum + " + " + operand(after.bias), written(after.z(x)),
                  written(before.z(x)));
    }
    const bool is_right_now = answer_of(model_, after.z(x), target(step)) == target(step);
    notes.add().text = say_(is_right_now ? "step.why_enough" : "step.why_not_yet",
                            say_(move.sign() > 0 ? "step.towards_firing" : "step.towards_resting"));
  }

  const Perceptron& learner_;
  const std::string no_change_;
  const std::string fired_;
  const std::string rested_;
  int zero_remarks_ = 0;
  int undo_remarks_ = 0;
  std::optional<Step> last_update_;
};

}  // namespace

std::shared_ptr<Commentator> perceptron_commentator(const Perceptron& learner, const Voice& voice,
                                                    const Model& model, Audience& audience) {
  return std::make_shared<PerceptronCommentator>(learner, voice, model, audience);
}

}  // namespace perceptrace
