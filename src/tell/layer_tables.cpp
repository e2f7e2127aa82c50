#include "tell/layer_tables.hpp"

#include "tell/story.hpp"

namespace perceptrace {
namespace {

constexpr std::size_t most_units = 12;

std::size_t unit_count(const Model& model) {
  std::size_t units = 0;
  for (const Cells& layer : model.units) units += layer.size();
  return units;
}

Table hidden_table(const Voice& voice, const Model& model, const Result& result) {
  Table table = row_table(voice, voice.lesson.data.rows());
  for (std::size_t layer = 0; layer + 1 < model.units.size(); ++layer) {
    for (const std::string& name : voice.names(model.units[layer])) table.head.push_back(name);
  }
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    std::vector<Cells> layers = unit_outputs(voice, model, result.parameters, row);
    layers.pop_back();
    for (const Cells& layer : layers)
      table.rows[row].insert(table.rows[row].end(), layer.begin(), layer.end());
  }
  return table;
}

Table weight_table(const Voice& voice, const Model& model, const Layers& layers) {
  Table table{
      {voice.say("term.unit"), voice.say("term.bias"), voice.say("term.weights")}, {}, true};
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const Cells sources = layer == 0 ? voice.inputs() : voice.names(model.units[layer - 1]);
    for (std::size_t index = 0; index < layers[layer].units.size(); ++index) {
      const Unit& unit = layers[layer].units[index];
      std::string weights;
      append_list(weights, sources.size(), ", ", [&](std::size_t i) {
        weights += sources[i] + ": " + voice.rounded(unit.weights[i]);
      });
      table.rows.push_back(
          {voice.name(model.units[layer][index]), voice.rounded(unit.bias), weights});
    }
  }
  return table;
}

}  // namespace

std::vector<Cells> unit_outputs(const Voice& voice, const Model& model,
                                const Parameters& parameters, std::size_t row) {
  const std::vector<Decimal> x = voice.lesson.data.x.row(row);
  std::vector<Cells> layers;
  if (const auto* circuit = model.as<Circuit>()) {
    for (const Circuit::Pass& pass : circuit->forward(x, voice.lesson.labels)) {
      layers.emplace_back();
      for (const Decimal& a : pass.a) layers.back().push_back(shown(a));
    }
    return layers;
  }
  Passes passes;
  forward(std::get<Layers>(parameters), to_doubles(x), passes);
  for (const LayerPass& pass : passes) {
    layers.emplace_back();
    for (const double a : pass.a) layers.back().push_back(voice.rounded(a));
  }
  return layers;
}

Document network_weights(const Voice& voice, std::size_t model, const Layers& layers,
                         std::string_view caption) {
  const Model& own = voice.lesson.models[model];
  if (unit_count(own) > most_units) return {};
  return {Paragraph{voice.say(caption, voice.model(model))}, weight_table(voice, own, layers)};
}

Document inside(const Voice& voice, const Result& result) {
  const Model& model = voice.lesson.models[result.model];
  if (unit_count(model) > most_units || result.stop == Stop::diverged) return {};
  Document document;
  if (const auto* layers = std::get_if<Layers>(&result.parameters)) {
    document = network_weights(voice, result.model, *layers, "network.final_weights");
  }
  if (model.units.size() > 1 && voice.lesson.data.rows() <= listed_rows) {
    append(document, {Paragraph{voice.say("network.hidden", voice.model(result.model))},
                      hidden_table(voice, model, result)});
  }
  return document;
}

}  // namespace perceptrace
