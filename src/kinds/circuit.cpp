// "kind": "circuit". Layers of McCulloch-Pitts neurons.
#include "model/circuit.hpp"

#include "kinds/common_keys.hpp"
#include "kinds/layers.hpp"
#include "kinds/neuron_method.hpp"
#include "message/limits.hpp"
#include "tell/voice.hpp"
#include "trace/player.hpp"

namespace perceptrace {
namespace {

/// Deals the parameters out to the units.
template <class Neuron, class Number>
std::vector<std::vector<Neuron>> layers_of(const Shape& shape, const std::vector<Number>& all) {
  std::vector<std::vector<Neuron>> layers(shape.layers());
  auto first = all.begin();
  for (std::size_t layer = 0; layer < shape.layers(); ++layer) {
    while (layers[layer].size() < shape.units_in(layer)) {
      const auto bias = first + static_cast<std::ptrdiff_t>(shape.inputs_to(layer));
      layers[layer].push_back({{first, bias}, *bias});
      first = bias + 1;
    }
  }
  return layers;
}

class CircuitKind final : public Kind {
 public:
  Method write_method(const Model& model) const override {
    const Shape& shape = model.shape;
    Method method(shape, Arithmetic::exact);
    const Terms parameters = method.terms(method.first_parameter(), method.parameters());
    const auto firings = fire_layers(layers_of<TermNeuron>(shape, parameters),
                                     method.terms(0, shape.inputs()), model.at_zero, model.labels);

    for (std::uint32_t layer = 0; layer < shape.layers(); ++layer) {
      method.begin({.of = Passage::Of::units, .label = message("label.layer", layer + 1)});
      for (std::uint32_t unit = 0; unit < shape.units_in(layer); ++unit) {
        const auto& [z, y] = firings[layer][unit];
        const Decision decision =
            name_weighing(method, z, model.wording, Told::bare_line, {layer, unit});
        const Slot answer = method.name(y, symbol::a, Told::decision, {layer, unit});
        method.decisions.emplace_back(answer, decision);
        method.outputs[layer].push_back(answer);
      }
    }

    method.begin({Phase::compare, Due::always, Passage::Of::outputs, message("label.error")});
    const Terms targets = method.terms(method.first_target(), shape.outputs());
    for (std::size_t i = 0; i < targets.size(); ++i)
      method.name(targets[i] - firings.back()[i].y, symbol::error, Told::bare_line);
    list_units(method, shape, {&symbol::z, &symbol::a});
    method.entries.push_back(Entry::one_or_list("error", method.passages.back().lines));
    return method;
  }

  std::unique_ptr<Player> player(const Model& model, const Lesson& lesson) const override {
    return fixed_player(model, lesson);
  }

  Answerer answerer(const Model& model, const Parameters& parameters) const override {
    return [&model, layers = layers_of<Line>(model.shape, parameters.all_exact())](const Numbers& x,
                                                                                   Answer& answer) {
      const auto firings = fire_layers(layers, x.all_exact(), model.at_zero, model.labels);
      answer.layers.clear();
      for (const std::vector<Firing<Decimal>>& layer : firings) {
        Numbers& outputs = answer.layers.emplace_back(Arithmetic::exact, layer.size());
        for (std::size_t unit = 0; unit < layer.size(); ++unit) outputs.set(unit, layer[unit].y);
      }
      answer.level = firings.back()[0].z.estimate();
    };
  }

  std::vector<Definitions::Line> describe(const Voice& voice, const Model& model) const override {
    const Language& say = voice.say;
    const auto layers = layers_of<Line>(model.shape, model.start.decimals());
    std::vector<Definitions::Line> lines = {
        {"", say("story.circuit", layers.size(), model.labels.fire, model.labels.rest)}};
    for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
      const Cells sources = voice.sources(model, layer);
      for (std::uint32_t unit = 0; unit < std::min(layers[layer].size(), Voice::many); ++unit) {
        const std::string test =
            equation(layers[layer][unit], sources, model.wording, firing_relation(model.at_zero));
        lines.push_back({unit == 0 ? say("label.layer", layer + 1) : " ",
                         say("story.unit", voice.unit(model, {layer, unit}), test)});
      }
    }
    return lines;
  }
};

void read_circuit(const ModelFields& fields, const Lesson& lesson, Random& /*random*/,
                  Model& model) {
  model.wording = Wording::threshold;
  model.at_zero = fields.choice<AtZero>("at_zero");
  std::vector<Decimal> parameters;
  const std::vector<Field> entries = fields.required("layers").items(1, limits::layers);
  for (const Field& entry : entries) {
    const Fields layer(entry, {"names", "weights", "thresholds"});
    const std::vector<Field> weights = layer.required("weights").items(1, limits::columns);
    const std::size_t units = weights.size();
    const std::vector<Field> thresholds = layer.required("thresholds").items(units, units);
    const std::size_t inputs = add_layer(layer, units, entries.size(), lesson, model);
    for (std::size_t unit = 0; unit < units; ++unit) {
      for (const Decimal& weight : read_unit_weights(weights[unit], inputs))
        parameters.push_back(weight);
      parameters.push_back(-thresholds[unit].number());
    }
  }
  model.start = Parameters(std::move(parameters));
  model.kind = std::make_shared<CircuitKind>();
}

}  // namespace

KindEntry circuit_kind() {
  return {.name = "circuit",
          .usual_model_name = "circuit",
          .about = "Layers of fixed, exact threshold units.",
          .keys = {layers_key(R"([{"weights": [[1, 1]], "thresholds": [1]}])", "circuit_layer"),
                   keys::at_threshold()},
          .read = read_circuit,
          .schema = R"("required": ["layers"])"};
}

}  // namespace perceptrace
