#include "kinds/layers.hpp"

#include "message/limits.hpp"

namespace perceptrace {
namespace {

/// Outputs go by the lesson's names for them. Hidden units are h1, h2, or h1.1, h2.1 in a deep
/// model.
Words unit_names(const Fields& fields, std::size_t layer, std::size_t layers, std::size_t units,
                 const Lesson& lesson) {
  const bool is_last = layer + 1 == layers;
  if (is_last && units != lesson.outputs.size())
    fields.object().fail(message("lesson.output_units", units, lesson.outputs.size()));
  if (const auto names = fields.optional("names")) {
    names->items(units, units);
    return names->names(units);
  }
  if (is_last) return lesson.outputs;
  Words names;
  const std::string prefix = layers > 2 ? "h" + std::to_string(layer + 1) + "." : "h";
  while (names.size() < units) names.push_back(prefix + std::to_string(names.size() + 1));
  return names;
}

}  // namespace

Key layers_key(std::string example, const std::string& definition) {
  return {"layers", std::move(example), "Required. The last layer has one unit for each output.",
          R"("type": "array", "items": {"$ref": "#/$defs/)" + definition +
              R"("}, "minItems": 1, "maxItems": )" + std::to_string(limits::layers)};
}

std::size_t add_layer(const Fields& layer, std::size_t units, std::size_t layers,
                      const Lesson& lesson, Model& model) {
  std::vector<std::size_t>& widths = model.shape.widths;
  if (widths.empty()) widths.push_back(lesson.inputs.size());
  const std::size_t inputs = widths.back();
  model.units.push_back(unit_names(layer, model.units.size(), layers, units, lesson));
  widths.push_back(units);
  return inputs;
}

std::vector<Decimal> read_unit_weights(const Field& field, std::size_t inputs) {
  std::vector<Decimal> weights = field.numbers();
  if (weights.size() != inputs) field.fail(message("lesson.unit_weights", weights.size(), inputs));
  return weights;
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
  method.entries.push_back(Entry::one_or_list("y", method.outputs.back()));
}

}  // namespace perceptrace
