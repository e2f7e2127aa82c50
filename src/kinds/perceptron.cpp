#include "kinds/perceptron.hpp"

#include "kinds/common_keys.hpp"
#include "kinds/keeping.hpp"
#include "kinds/neuron.hpp"
#include "kinds/neuron_method.hpp"
#include "message/limits.hpp"
#include "tell/voice.hpp"
#include "trace/player.hpp"

namespace perceptrace {
namespace {

class PerceptronKind final : public Kind {
 public:
  explicit PerceptronKind(Perceptron learner) : learner_(std::move(learner)) {}

  Method write_method(const Model& model) const override {
    return perceptron_method(learner_, model);
  }
  std::unique_ptr<Player> player(const Model& model, const Lesson& lesson) const override {
    return perceptron_player(learner_, model, lesson);
  }
  Answerer answerer(const Model& model, const Parameters& parameters) const override {
    return neuron_answerer(model, parameters, learner_.arithmetic);
  }

  std::optional<std::vector<int>> sort_rows(const Model& model, const Mean& kept,
                                            const Matrix& x) const override {
    if (learner_.arithmetic == Arithmetic::doubles && kept.steps == 1) return std::nullopt;
    return neuron_labels(model, kept, x);
  }

  std::vector<Definitions::Line> describe(const Voice& voice, const Model& model) const override {
    const Language& say = voice.say;
    const std::string push =
        say(learner_.rule.update == Update::error ? "term.error" : "term.error_sign");
    std::vector<Definitions::Line> lines = {
        {"", say("story.perceptron", voice.parameters(model, model.start), learner_.rate)},
        firing_rule(voice, model),
        {say("label.error"), say("story.error")},
        {say("label.update"), say("story.update", push, offset_rule(voice, model, push))}};
    if (learner_.margin)
      lines.push_back({say("label.margin"), say("story.margin", *learner_.margin)});
    if (learner_.pick != Pick::each) {
      lines.push_back({say("label.pick"), learner_.pick == Pick::first_mistake
                                              ? say("story.first_mistake")
                                              : say("story.random_mistake", voice.lesson.seed)});
    }
    if (learner_.batch) lines.push_back({say("label.batch"), say("story.batch")});
    if (const auto& decay = learner_.decay)
      lines.push_back({say("label.decay"), say("story.decay", decay->factor, decay->every)});
    if (learner_.keep != Keep::last) lines.push_back(keeping_rule(voice, learner_.keep));
    if (learner_.arithmetic == Arithmetic::doubles)
      lines.push_back({say("label.doubles"), say("story.doubles")});
    return lines;
  }

  StopRule stop_rule(const Lesson& lesson) const override {
    if (!lesson.early_stop) return {6, "story.stop_never"};
    if (learner_.margin) return {5, "story.stop_clear"};
    const bool can_cycle = lesson.order != Order::reshuffle && !learner_.decay &&
                           learner_.pick != Pick::random_mistake;
    return can_cycle ? StopRule{4, "story.stop_cycle"} : StopRule{3, "story.stop_clean"};
  }

  std::shared_ptr<Commentator> commentator(const Voice& voice, const Model& model,
                                           Audience& audience) const override {
    return perceptron_commentator(learner_, voice, model, audience);
  }
  std::vector<Misconception> misconceive(const Model& model) const override {
    return perceptron_misconceptions(learner_, model);
  }
  /// How far z is on the wrong side of 0. The rule is gradient descent on this.
  std::optional<double> loss(const Model& model, const Parameters& parameters, const Dataset& data,
                             std::size_t first, std::size_t end) const override {
    const std::vector<double> weights = parameters.all_real();
    const std::size_t inputs = model.shape.inputs();
    double total = 0;
    for (std::size_t row = first; row < end; ++row) {
      double z = weights[inputs];
      for (std::size_t i = 0; i < inputs; ++i) z += weights[i] * data.x.at(row, i).estimate();
      total += std::max(0.0, data.classes[row] > 0 ? -z : z);
    }
    return total;
  }

  const Perceptron* perceptron() const override { return &learner_; }

 private:
  Perceptron learner_;
};

Decay read_decay(const Field& field, const Decimal& rate, std::int64_t epochs) {
  const Fields fields(field, {"factor", "every"});
  const Field factor = fields.required("factor");
  Decay decay{factor.positive(), fields.whole("every", 1, 1, limits::epochs)};
  if (decay.factor > 1) factor.wanted(message("field.fraction"));

  const int exponent = decay.factor.magnitude();
  const double places_lost =
      -exponent - std::log10((decay.factor * Decimal::power_of_ten(-exponent)).estimate());
  const double room = limits::decayed_places + rate.magnitude();
  const std::int64_t decays = (epochs - 1) / decay.every;
  if (static_cast<double>(decays) * places_lost > room) {
    field.fail(message("lesson.decays_too_far", limits::decayed_places,
                       static_cast<std::int64_t>(room / places_lost) * decay.every));
  }
  return decay;
}

void read_perceptron(const ModelFields& fields, const Lesson& lesson, Random& random,
                     Model& model) {
  read_learning_neuron(fields, lesson, random, model);
  model.in_batches = fields.flag("batch");
  Perceptron learner{
      .start = line_of(model.start),
      .rate = fields.value("rate").positive(),
      .rule = {lesson.labels, model.at_zero, fields.choice<Update>("update"), model.learns_bias},
      .batch = model.in_batches,
      .keep = fields.choice<Keep>("keep"),
      .arithmetic = fields.choice<Arithmetic>("arithmetic")};
  if (fields.optional("pick")) learner.pick = fields.choice<Pick>("pick");
  if (learner.batch && learner.pick != Pick::each)
    fields.required("pick").fail(message("lesson.pick_and_batch"));
  if (const auto margin = fields.optional("margin")) {
    if (margin->number() < 0) margin->wanted(message("field.not_negative"));
    model.margin = learner.margin = margin->number();
  }
  if (const auto decay = fields.optional("decay")) {
    learner.decay = read_decay(*decay, learner.rate, lesson.epochs);
    if (learner.decay->factor == 1) learner.decay.reset();  // The rate is constant after all.
  }
  model.kind = std::make_shared<PerceptronKind>(std::move(learner));
}

}  // namespace

Method perceptron_method(const Perceptron& learner, const Model& model) {
  NeuronMethod step(model, learner.arithmetic);
  const Term rate = step.method.given();
  TermNeuron corrected = learner.batch ? step.add_totals() : step.neuron;
  const auto [z, y, error, push] =
      learner.margin ? learn_with_margin(step.neuron, corrected, step.x, step.target, rate,
                                         step.method.constant(*learner.margin), learner.rule)
                     : learn(step.neuron, corrected, step.x, step.target, rate, learner.rule);
  step.name_answer(z, y, error);
  step.method.trigger = learner.margin ? step.method.name(push) : step.method.slot_of(error);
  learner.batch ? step.name_batch(corrected) : step.name_update(corrected);
  return std::move(step.method);
}

KindEntry perceptron_kind() {
  return {
      .name = "perceptron",
      .usual_model_name = "learner",
      .about = "A neuron that corrects its weights after each mistake.",
      .keys = {keys::starting_weights(),
               keys::starting_bias(),
               keys::starting_threshold(),
               keys::rate("0.1"),
               Key::choice("at_zero", {"fire", "rest", "mistake", "undecided"},
                           "What it does when z is 0. With mistake, a tie is always wrong. With "
                           "undecided, y is 0 there and all through the margin."),
               {"margin", "1", "Optional. It also updates on a right answer with t·z at most this.",
                R"("type": "number", "minimum": 0)"},
               Key::choice("pick", {"each", "first_mistake", "random_mistake"},
                           "Which rows an epoch has: all, those up to the first update, or one "
                           "that is drawn from those now wrong.",
                           Key::Drawer::none),
               Key::choice("update", {"error", "target"},
                           "error: a weight moves by rate × error × input. target: by rate × "
                           "sign(error) × input."),
               keys::learn_bias(),
               keys::batch(),
               {"decay", R"({"factor": 0.5, "every": 1})",
                "Optional. Shrinks the rate as the epochs pass.", R"("$ref": "#/$defs/decay")"},
               keys::keep(),
               Key::choice("arithmetic", {"exact", "double"},
                           "exact gives the numbers on paper, and double those of most programs.")},
      .read = read_perceptron,
      .learns = true,
      .schema = keys::bias_or_threshold,
      .for_many_classes = "multiclass"};
}

}  // namespace perceptrace
