// "kind": "hebb". A neuron that learns by Hebb's rule, in one pass.
#include "model/hebb.hpp"

#include "kinds/common_keys.hpp"
#include "kinds/neuron.hpp"
#include "kinds/neuron_method.hpp"
#include "kinds/neuron_player.hpp"
#include "number/exact_weights.hpp"
#include "tell/commentator.hpp"

namespace perceptrace {
namespace {

class HebbPlayer final : public NeuronPlayer<ExactWeights> {
 public:
  using NeuronPlayer::NeuronPlayer;

  void meet(Step& step) override {
    const auto row = static_cast<std::uint32_t>(step.at.row);
    step.mistake = pass({&row, 1}) > 0;
    step.updated = true;
  }

  std::int64_t pass(RowOrder order) override {
    PackedNeuron neuron(weights_);
    std::int64_t mistakes = 0;
    for (const std::uint32_t row : order) {
      if (is_wrong(weights_, row)) ++mistakes;
      associate(neuron, PackedRow{row}, targets_[row], rate_, model_.learns_bias);
    }
    return mistakes;
  }

  std::optional<Stop> end_epoch(std::int64_t /*epoch*/, std::int64_t /*mistakes*/) override {
    return Stop::finished;
  }
};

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

  std::vector<Definitions::Line> describe(const Voice& voice, const Model& model) const override {
    const Language& say = voice.say;
    const std::string push = say("term.target");
    return {{"", say("hebb.story", voice.parameters(model.start, model.wording), rate_)},
            firing_rule(voice, model),
            {say("label.error"), say("hebb.error")},
            {say("label.update"), say("story.update", push, offset_rule(voice, model, push))}};
  }
  StopRule stop_rule(const Lesson& /*lesson*/) const override { return {1, "hebb.one_pass"}; }
  std::shared_ptr<Commentator> commentator(const Voice& voice, const Model& model,
                                           Audience& audience) const override {
    return std::make_shared<HebbCommentator>(voice, model, audience);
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
          .keys = {keys::starting_weights(), keys::starting_bias(), keys::rate("1"),
                   keys::learn_bias()},
          .read = read_hebb,
          .learns = true};
}

}  // namespace perceptrace
