// "kind": "hebb". A neuron that learns by Hebb's rule, in one pass.
#include "model/hebb.hpp"

#include "kinds/common_keys.hpp"
#include "kinds/misconceptions.hpp"
#include "kinds/neuron.hpp"
#include "kinds/neuron_method.hpp"
#include "kinds/neuron_player.hpp"
#include "number/exact_weights.hpp"
#include "tell/commentator.hpp"

namespace perceptrace {
namespace {

/// Runs the rule on numbers.
class HebbPlayer final : public NeuronPlayer<ExactWeights> {
 public:
  using NeuronPlayer::NeuronPlayer;

  void meet(Step& step) override {
    const std::size_t row = step.at.row;
    step.mistake = is_wrong(weights_, row);
    step.updated = true;
    PackedNeuron neuron(weights_);
    associate(neuron, PackedRow{row}, targets_[row], rate_, model_.learns_bias);
  }

  std::optional<Stop> end_epoch(std::int64_t /*epoch*/, std::int64_t /*mistakes*/) override {
    return Stop::finished;
  }
};

/// The arithmetic is written for us. This adds the remarks that say why.
class HebbCommentator final : public Commentator {
 public:
  using Commentator::Commentator;

  void remark(const Step& step, const Passage& passage, Slot /*line*/, Note& note) override {
    if (passage.phase != Phase::compare) return;
    note.remark = say_(has_zero_target(step) ? "hebb.zero_target" : "hebb.either_way", note.remark);
  }

  void conclude(const Step& step, Notes& notes) override {
    if (has_zero_target(step) || told_why_) return;
    told_why_ = true;
    notes.add(say_("label.why")).text = say_("hebb.why");
  }

  void sum_up(const EpochEnd& end, Notes& notes) const override {
    result_line(notes) = say_("hebb.epoch", voice_.lesson.first_order.size(),
                              voice_.parameters(model_, end.parameters), rows_wrong(end));
    if (end.wrong > 0) notes.add(say_("label.why")).text = say_("hebb.cannot_mend");
  }

  std::string_view reason(const Step& /*step*/, const Guess& guess) const override {
    return guess.is_bias ? "hebb.quiz_bias" : "hebb.quiz_weight";
  }

 private:
  bool has_zero_target(const Step& step) const {
    return voice_.lesson.data.classes[step.at.row] == 0;
  }

  bool told_why_ = false;
};

class HebbKind final : public Kind {
 public:
  explicit HebbKind(Decimal rate) : rate_(std::move(rate)) {}

  /// Runs the rule on Terms, for its formulas. The player will fill in the rate.
  Method write_method(const Model& model) const override {
    NeuronMethod step(model, Arithmetic::exact);
    const Term rate = step.method.given();
    const Term z = net_input(step.neuron, step.x);
    const Term y = step_function(z, model.at_zero, model.labels, step.target);
    TermNeuron after = step.neuron;
    associate(after, step.x, step.target, rate, model.learns_bias);
    step.name_answer(z, y, step.target - y);
    step.name_update(after);
    return std::move(step.method);
  }
  std::unique_ptr<Player> player(const Model& model, const Lesson& lesson) const override {
    return std::make_unique<HebbPlayer>(model, lesson.data, rate_);
  }
  Answerer answerer(const Model& model, const Parameters& parameters) const override {
    return neuron_answerer(model, parameters);
  }

  std::optional<std::vector<int>> sort_rows(const Model& model, const Mean& kept,
                                            const Matrix& x) const override {
    return neuron_labels(model, kept, x);
  }

  std::vector<Definitions::Line> describe(const Voice& voice, const Model& model) const override {
    const Language& say = voice.say;
    const std::string push = say("term.target");
    std::vector<Definitions::Line> lines = {
        {/*label=*/"", say("hebb.story", voice.parameters(model, model.start), rate_)},
        firing_rule(voice, model),
        {say("label.error"), say("hebb.error")},
        {say("label.update"), say("story.update", push, offset_rule(voice, model, push))}};
    if (model.labels.rest == 0) lines.push_back({say("hebb.labels"), say("hebb.zero_labels")});
    return lines;
  }
  StopRule stop_rule(const Lesson& /*lesson*/) const override {
    return {.fullness = 1, .key = "hebb.one_pass"};
  }
  std::shared_ptr<Commentator> commentator(const Voice& voice, const Model& model,
                                           Audience& audience) const override {
    return std::make_shared<HebbCommentator>(voice, model, audience);
  }

  std::vector<Misconception> misconceive(const Model& model) const override {
    Misconceiver all(model);
    all.add_correction("label-left-out", [](Parts& parts, Method&) { parts.push = 1; });
    all.add("only-on-mistakes", Skill::update,
            [](Method& method) { method.trigger = method.slots_of(symbol::error)[0]; });
    all.about_the_bias();
    all.about_the_size(rate_ == 1);
    all.about_keeping_weights();
    return all.all();
  }

 private:
  Decimal rate_;
};

void read_hebb(const ModelFields& fields, const Lesson& lesson, Random& random, Model& model) {
  read_learning_neuron(fields, lesson, random, model);
  model.kind = std::make_shared<HebbKind>(fields.value("rate").positive());
}

}  // namespace

KindEntry hebb_kind() {
  return {.name = "hebb",
          .usual_model_name = "learner",
          .about = "A neuron that adds rate × target × input to each weight, once for every row.",
          .keys = {keys::starting_weights(), keys::starting_bias(), keys::starting_threshold(),
                   keys::rate("1"), keys::at_zero(), keys::learn_bias()},
          .read = read_hebb,
          .learns = true,
          .schema = keys::bias_or_threshold};
}

}  // namespace perceptrace
