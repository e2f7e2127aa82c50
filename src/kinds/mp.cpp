// "kind": "mp". A McCulloch-Pitts neuron.
#include "figure/wiring.hpp"
#include "kinds/common_keys.hpp"
#include "kinds/neuron.hpp"
#include "kinds/neuron_method.hpp"
#include "model/mcculloch_pitts.hpp"
#include "tell/commentator.hpp"
#include "trace/player.hpp"

namespace perceptrace {
namespace {

using Inputs = std::vector<std::size_t>;

/// Names the inputs whose veto overrules the sum.
class VetoCommentator final : public Commentator {
 public:
  VetoCommentator(const Voice& voice, const Model& model, Audience& audience, const Inputs& vetoing)
      : Commentator(voice, model, audience), vetoing_(vetoing) {}

  void remark(const Step& step, const Passage& passage, Slot /*line*/, Note& note) override {
    const Numbers& values = step.working.values;
    const int side = values.sign(step.working.method().decisions[0].second.z);
    const Labels labels = model_.labels;
    if (passage.phase != Phase::forward ||
        step_function(side, model_.at_zero, labels, labels.fire) == labels.rest)
      return;
    Cells active;
    for (const std::size_t input : vetoing_) {
      if (values.sign(input) != 0) active.push_back(voice_.inputs()[input]);
    }
    if (!active.empty()) note.remark = say_("step.veto", say_.list(active));
  }

 private:
  const Inputs& vetoing_;
};

class McCullochPittsKind final : public Kind {
 public:
  explicit McCullochPittsKind(Inputs vetoing) : vetoing_(std::move(vetoing)) {}

  Method write_method(const Model& model) const override {
    NeuronMethod step(model, Arithmetic::exact);
    const auto [z, fired] = fire(step.neuron, step.x, model.at_zero, model.labels);
    if (vetoing_.empty()) {
      step.name_answer(z, fired, step.target - fired);
    } else {
      const Term veto = veto_of(vetoing_, step.x);
      const Term y = by_signs(veto, fired, [&](int veto_sign, int answer) {
        return unless_vetoed(veto_sign, answer, model.labels);
      });
      step.name_answer(z, y, step.target - y, &veto);
    }
    return std::move(step.method);
  }

  std::unique_ptr<Player> player(const Model& model, const Lesson& lesson) const override {
    return fixed_player(model, lesson);
  }

  Answerer answerer(const Model& model, const Parameters& parameters) const override {
    Answerer unvetoed = neuron_answerer(model, parameters);
    if (vetoing_.empty()) return unvetoed;
    return [this, &model, unvetoed](const Numbers& x, Answer& answer) {
      unvetoed(x, answer);
      const int veto = veto_of(vetoing_, x.all_exact()).sign();
      answer.vetoed = veto > 0;
      answer.layers[0].set(0, unless_vetoed(veto, answer.outputs().sign(0), model.labels));
    };
  }

  std::vector<Definitions::Line> describe(const Voice& voice, const Model& model) const override {
    const Language& say = voice.say;
    std::vector<Definitions::Line> lines = {
        {"", say("story.mp", voice.parameters(model, model.start))}, firing_rule(voice, model)};
    Cells names;
    for (const std::size_t input : vetoing_) names.push_back(voice.inputs()[input]);
    if (!names.empty()) lines.push_back({say("label.veto"), say("story.veto", say.list(names))});
    return lines;
  }

  std::shared_ptr<Commentator> commentator(const Voice& voice, const Model& model,
                                           Audience& audience) const override {
    return std::make_shared<VetoCommentator>(voice, model, audience, vetoing_);
  }

  void draw(const Voice& voice, Wiring& wiring) const override {
    for (const std::size_t input : vetoing_)
      wiring.columns[1][0].wires[input] = {0, voice.say("label.veto"), "", true};
  }

 private:
  Inputs vetoing_;
};

void read_mp(const ModelFields& fields, const Lesson& lesson, Random& /*random*/, Model& model) {
  read_neuron(fields, lesson, model);
  Line line{read_weights(fields.required("weights"), lesson.inputs)};
  const auto bias = fields.optional("bias");
  line.bias = bias ? bias->number() : -fields.required("threshold").number();
  model.start = parameters_of(std::move(line));
  model.at_zero = fields.choice<AtZero>("at_zero");
  Inputs vetoing;
  if (const auto veto = fields.optional("veto")) {
    for (const Field& input : veto->items()) vetoing.push_back(input.one_of(lesson.inputs));
  }
  model.has_veto = !vetoing.empty();
  model.kind = std::make_shared<McCullochPittsKind>(std::move(vetoing));
}

}  // namespace

KindEntry mp_kind() {
  return {.name = "mp",
          .usual_model_name = "fixed",
          .about = "A McCulloch-Pitts neuron: exact, and fixed.",
          .keys = {Key::list("weights", "[1, 1]", "Required. One weight for each input.",
                             R"("$ref": "#/$defs/numbers")"),
                   {"bias", "0", "The threshold's negative. Give this or threshold.",
                    R"("type": "number")"},
                   {"threshold", "0", "What the sum must reach. Give this or bias.",
                    R"("type": "number")"},
                   keys::at_threshold(),
                   Key::list("veto", "[]",
                             "Inputs that keep the neuron from firing when they are not 0.",
                             R"("type": "array", "items": {"$ref": "#/$defs/name"})")},
          .read = read_mp,
          .schema = R"("required": ["weights"],
                   "oneOf": [{"required": ["threshold"]}, {"required": ["bias"]}])"};
}

}  // namespace perceptrace
