#include "kinds/layers.hpp"

#include "lesson/generators.hpp"
#include "message/limits.hpp"
#include "model/multiclass.hpp"

namespace perceptrace {
namespace {

/// Outputs go by the lesson's names for them. Hidden units are h1, h2, or h1.1, h2.1 in a deep
/// model.
Words unit_names(const Fields& fields, std::size_t layer, std::size_t layers, std::size_t units,
                 const Lesson& lesson, const Model& model) {
  const bool is_last = layer + 1 == layers;
  Words outputs = output_names(lesson, model);
  if (is_last && units != outputs.size()) {
    fields.object().fail(message(model.picks_class ? "lesson.class_units" : "lesson.output_units",
                                 units, outputs.size()));
  }
  if (const auto names = fields.optional("names")) {
    names->items(units, units);
    return names->names(units);
  }
  if (is_last) return outputs;
  Words names;
  const std::string prefix = layers > 2 ? "h" + std::to_string(layer + 1) + "." : "h";
  while (names.size() < units) names.push_back(prefix + std::to_string(names.size() + 1));
  return names;
}

}  // namespace

Words output_names(const Lesson& lesson, const Model& model) {
  if (!model.picks_class) return lesson.outputs;
  if (!lesson.data.class_names.empty()) return lesson.data.class_names;
  return {std::to_string(lesson.labels.rest), std::to_string(lesson.labels.fire)};
}

void pick_winner(Answer& answer) {
  const Numbers& scores = answer.outputs();
  answer.winner = static_cast<std::size_t>(scores.is_exact() ? winner(scores.decimals())
                                                             : winner(scores.doubles()));
  answer.level = scores.estimate(1) - scores.estimate(0);
}

Key layers_key(std::string example, const std::string& definition) {
  return {"layers", std::move(example),
          "The last layer has one unit for each output, or for each class.",
          R"("type": "array", "items": {"$ref": "#/$defs/)" + definition +
              R"("}, "minItems": 1, "maxItems": )" + std::to_string(limits::layers)};
}

std::size_t add_layer(const Fields& layer, std::size_t units, std::size_t layers,
                      const Lesson& lesson, Model& model) {
  std::vector<std::size_t>& widths = model.shape.widths;
  if (widths.empty()) widths.push_back(lesson.inputs.size());
  const std::size_t inputs = widths.back();
  model.units.push_back(unit_names(layer, model.units.size(), layers, units, lesson, model));
  widths.push_back(units);
  return inputs;
}

std::vector<Decimal> read_unit_weights(const Field& field, std::size_t inputs) {
  std::vector<Decimal> weights = field.numbers();
  if (weights.size() != inputs) field.fail(message("lesson.unit_weights", weights.size(), inputs));
  return weights;
}

std::vector<Decimal> read_layer_start(const Field& weights, const Field& biases, std::size_t units,
                                      std::size_t inputs, Random& random) {
  const auto is_zero = [](const Field& field) { return has({"zero", "0"}, field.json().text); };
  std::vector<Decimal> start(units * (inputs + 1));
  const bool draws_weights = weights.is(Json::Type::object);
  if (!draws_weights && !is_zero(weights)) weights.items(units, units);
  for (std::size_t unit = 0; unit < units && !is_zero(weights); ++unit) {
    const std::vector<Decimal> own = draws_weights ? draw_uniform(weights, inputs, random)
                                                   : read_unit_weights(weights.item(unit), inputs);
    std::copy(own.begin(), own.end(), &start[unit * (inputs + 1)]);
  }
  if (is_zero(biases)) return start;
  const bool draws_biases = biases.is(Json::Type::object);
  if (!draws_biases) biases.items(units, units);
  const auto values = draws_biases ? draw_uniform(biases, units, random) : biases.numbers();
  for (std::size_t unit = 0; unit < units; ++unit)
    start[unit * (inputs + 1) + inputs] = values[unit];
  return start;
}

void list_units(Method& method, const Shape& shape, const Symbols& symbols) {
  std::vector<std::vector<Entry>> layers(shape.layers());
  for (const Symbol* symbol : symbols) {
    for (std::vector<Entry>& layer : layers) layer.push_back({symbol->id, Entry::Form::list});
    for (const Slot slot : method.slots_of(*symbol))
      layers[method.quantities[slot].at.layer].back().slots.push_back(slot);
  }
  for (std::size_t layer = 0; layer < shape.layers(); ++layer) {
    for (std::size_t unit = 0; unit < shape.units_in(layer); ++unit) {
      for (const Entry& entry : layers[layer])
        method.columns.push_back({.plain = entry.slots[unit], .of_unit = true});
    }
  }
  method.entries.push_back({"layers", Entry::Form::objects, {}, std::move(layers)});
  method.entries.push_back(Entry::one_or_list(
      "y", method.winner != no_slot ? std::vector{method.winner} : method.outputs.back()));
}

}  // namespace perceptrace
