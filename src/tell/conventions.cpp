#include "tell/conventions.hpp"

#include "lesson/read_layers.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

using Lines = std::vector<Definitions::Line>;

std::string firing_rule(const Voice& voice, const Model& model, const Line& line) {
  const Labels labels = voice.lesson.labels;
  const AtZero at_zero = at_zero_of(model);
  const bool threshold = model.wording == Wording::threshold;
  const std::string against = !threshold       ? "0"
                              : model.learns() ? voice.say("term.threshold")
                                               : voice.say("step.threshold", -line.bias);
  const std::string quantity = threshold ? voice.say("term.sum") : "z";
  return voice.say(at_zero == AtZero::mistake ? "story.fires_or_tie" : "story.fires",
                   voice.say(threshold ? "story.sum" : "story.z"), labels.fire,
                   quantity + " " + std::string(firing_relation(at_zero)) + " " + against,
                   labels.rest);
}

Lines describe(const Voice& voice, const Model& model, const McCullochPitts& neuron) {
  const Language& say = voice.say;
  Lines lines = {{"", say("story.mp", voice.parameters(neuron.line, model.wording))},
                 {say("label.forward"), firing_rule(voice, model, neuron.line)}};
  Cells veto;
  for (const std::size_t input : neuron.veto) veto.push_back(voice.inputs()[input]);
  if (!veto.empty()) lines.push_back({say("label.veto"), say("story.veto", listed(veto))});
  return lines;
}

Lines describe(const Voice& voice, const Model& model, const Perceptron& learner) {
  const Language& say = voice.say;
  const std::string push =
      say(learner.rule.update == Update::error ? "term.error" : "term.error_sign");
  const std::string offset_rule =
      !learner.rule.learn_bias         ? say("story.offset_held", voice.offset_name(model.wording))
      : model.wording == Wording::bias ? say("story.bias_update", push)
                                       : say("story.threshold_update", push);
  Lines lines = {
      {"", say("story.perceptron", voice.parameters(learner.start, model.wording), learner.rate)},
      {say("label.forward"), firing_rule(voice, model, learner.start)},
      {say("label.error"), say("story.error")},
      {say("label.update"), say("story.update", push, offset_rule)}};
  if (learner.batch) lines.push_back({say("label.batch"), say("story.batch")});
  if (const auto& decay = learner.decay) {
    lines.push_back({say("label.decay"), say("story.decay", decay->factor, decay->every)});
  }
  if (learner.keep == Keep::best) lines.push_back({say("label.pocket"), say("story.pocket")});
  if (learner.arithmetic == Arithmetic::doubles)
    lines.push_back({say("label.doubles"), say("story.doubles")});
  return lines;
}

Lines describe(const Voice& voice, const Model& model, const Circuit& circuit) {
  const Language& say = voice.say;
  const Labels labels = voice.lesson.labels;
  Lines lines = {{"", say("story.circuit", circuit.layers.size(), labels.fire, labels.rest)}};
  for (std::size_t layer = 0; layer < circuit.layers.size(); ++layer) {
    const Cells sources = layer == 0 ? voice.inputs() : voice.names(model.units[layer - 1]);
    for (std::size_t index = 0; index < std::min(circuit.layers[layer].size(), Voice::many);
         ++index) {
      const McCullochPitts& unit = circuit.layers[layer][index];
      lines.push_back(
          {index == 0 ? say("label.layer", layer + 1) : " ",
           say("story.unit", voice.name(model.units[layer][index]),
               equation(unit.line, sources, Wording::threshold, firing_relation(unit.at_zero)))});
    }
  }
  return lines;
}

Lines describe(const Voice& voice, const Model& /*model*/, const Network& network) {
  const Language& say = voice.say;
  const auto exact = Decimal::shortest;
  const Optimizer& optimizer = network.optimizer;
  Cells shape = {say("story.network_inputs", voice.inputs().size())};
  Cells functions;
  for (const Layer& layer : network.start) {
    const std::string& name = activation_names()[static_cast<std::size_t>(layer.activation)];
    shape.push_back(say("story.network_layer", layer.units.size(), name));
    const std::string function = say("activation." + name);
    if (std::count(functions.begin(), functions.end(), function) == 0)
      functions.push_back(function);
  }
  constexpr std::array losses = {"story.half_squared", "story.squared", "story.cross_entropy"};
  Lines lines = {
      {"", say("story.network", joined(shape, " → "), exact(optimizer.rate))},
      {say("label.forward"), say("story.network_forward", joined(functions, " "))},
      {say("label.loss"), say(losses.at(static_cast<std::size_t>(network.loss)))},
      {say("label.update"), optimizer.kind == Optimizer::Kind::sgd ? say("story.sgd")
                            : optimizer.kind == Optimizer::Kind::momentum
                                ? say("story.momentum", exact(optimizer.momentum))
                                : say("story.adam", exact(optimizer.beta1), exact(optimizer.beta2),
                                      exact(optimizer.epsilon))}};
  if (!network.learn_bias) lines.push_back({say("term.bias"), say("story.biases_held")});
  if (network.batch) lines.push_back({say("label.batch"), say("story.network_batch")});
  if (network.goal) lines.push_back({say("label.goal"), say("story.goal", exact(*network.goal))});
  return lines;
}

/// Drops the three steps where the learner just before has the same.
void shorten_repeat(Lines& lines, const Lines& before, const Language& say) {
  constexpr std::ptrdiff_t shared = 4;
  const auto same = [](const auto& a, const auto& b) { return a.text == b.text; };
  if (lines.size() < shared || before.size() < shared ||
      !std::equal(lines.begin() + 1, lines.begin() + shared, before.begin() + 1, same)) {
    return;
  }
  lines.erase(lines.begin() + 1, lines.begin() + shared);
  lines[0].text = say("term.sentences", lines[0].text, say("story.same_steps"));
}

std::string schedule(const Voice& voice) {
  const Lesson& lesson = voice.lesson;
  const Language& say = voice.say;
  const std::string order = say(lesson.order == Order::given     ? "story.order_given"
                                : lesson.order == Order::shuffle ? "story.order_shuffle"
                                                                 : "story.order_reshuffle",
                                lesson.seed);
  const auto& models = lesson.models;
  if (!lesson.has_learner()) {
    return say("term.sentences", order, say("story.stop_fixed"));
  }
  if (!lesson.early_stop)
    return say("term.sentences", order, say("story.stop_never", lesson.epochs));
  if (!lesson.has<Perceptron>())
    return say("term.sentences", order, say("story.stop_limit", lesson.epochs));
  const bool can_cycle =
      lesson.order != Order::reshuffle &&
      std::any_of(models.begin(), models.end(), [](const Model& model) {
        return model.as<Perceptron>() != nullptr && !model.as<Perceptron>()->decay;
      });
  return say("term.sentences", order,
             say(can_cycle ? "story.stop_cycle" : "story.stop_clean", lesson.epochs));
}

}  // namespace

Document conventions(const Voice& voice, const View& view) {
  Definitions models;
  Lines before;
  for (std::size_t index = 0; index < voice.lesson.models.size(); ++index) {
    if (!view.shows(index)) continue;
    const Model& model = voice.lesson.models[index];
    const Lines lines =
        std::visit([&](const auto& kind) { return describe(voice, model, kind); }, model.kind);
    models.entries.push_back({voice.model(index), lines});
    if (model.learns()) shorten_repeat(models.entries.back().lines, before, voice.say);
    before = lines;
  }
  Document document = {models, Paragraph{schedule(voice)}};
  const Lesson& lesson = voice.lesson;
  if (lesson.has<Network>()) {
    const std::string rounding = voice.say("story.rounding", lesson.shown_places);
    const std::string reading =
        voice.say("story.halfway", Decimal::shortest(halfway(lesson.labels)), lesson.labels.rest);
    document.emplace_back(Paragraph{
        lesson.data.labelled ? voice.say("term.sentences", rounding, reading) : rounding});
  }
  return document;
}

}  // namespace perceptrace
