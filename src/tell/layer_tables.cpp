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

std::string written(const Voice& voice, const Model& model, const Numbers& numbers, std::size_t i) {
  return model.is_smooth ? voice.rounded(numbers.real(i)) : shown(numbers.exact(i));
}

Table hidden_table(const Voice& voice, const Model& model, const Result& result) {
  Table table = row_table(voice, voice.lesson.data.rows());
  for (std::size_t layer = 0; layer + 1 < model.units.size(); ++layer) {
    for (const std::string& name : voice.names(model.units[layer])) table.head.push_back(name);
  }
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    std::vector<Cells> layers =
        unit_outputs(voice, model, result.parameters, voice.lesson.data.x.row(row));
    layers.pop_back();
    for (const Cells& layer : layers)
      table.rows[row].insert(table.rows[row].end(), layer.begin(), layer.end());
  }
  return table;
}

Table weight_table(const Voice& voice, const Model& model, const Parameters& parameters) {
  Table table{{voice.say(model.is_smooth ? "term.unit" : "term.class"), voice.say("term.bias"),
               voice.say("term.weights")},
              {},
              true};
  for (std::uint32_t layer = 0; layer < model.shape.layers(); ++layer) {
    const Cells sources = voice.sources(model, layer);
    for (std::uint32_t unit = 0; unit < model.shape.units_in(layer); ++unit) {
      const std::size_t first = model.shape.first_of(layer, unit);
      std::string weights;
      append_list(weights, sources.size(), voice.comma, [&](std::size_t i) {
        weights += voice.say("error.at", sources[i], written(voice, model, parameters, first + i));
      });
      table.rows.push_back({voice.unit(model, {layer, unit}),
                            written(voice, model, parameters, first + sources.size()), weights});
    }
  }
  return table;
}

}  // namespace

std::vector<Cells> unit_outputs(const Voice& voice, const Model& model,
                                const Parameters& parameters, std::vector<Decimal> x) {
  std::vector<Cells> layers;
  const Answer answer = model.answer(parameters, Numbers(std::move(x)));
  for (const Numbers& outputs : answer.layers) {
    Cells& cells = layers.emplace_back();
    while (cells.size() < outputs.size())
      cells.push_back(written(voice, model, outputs, cells.size()));
  }
  return layers;
}

Document layer_weights(const Voice& voice, std::size_t model, const Parameters& parameters,
                       std::string_view caption) {
  const Model& own = voice.lesson.models[model];
  if (!own.learns || !own.has_layers()) return {};
  if (own.is_smooth && unit_count(own) > most_units) return {};
  return {Paragraph{voice.say(caption, voice.model(model))}, weight_table(voice, own, parameters)};
}

Document inside(const Voice& voice, const Result& result) {
  const Model& model = voice.lesson.models[result.model];
  if (result.stop == Stop::diverged) return {};
  Document document;
  if (voice.tells(Part::weights))
    document = layer_weights(voice, result.model, result.parameters,
                             result.last ? "network.kept_weights" : "network.final_weights");
  if (voice.tells(Part::hidden) && model.units.size() > 1 && unit_count(model) <= most_units &&
      voice.lesson.data.rows() <= listed_rows) {
    append(document, {Paragraph{voice.say("network.hidden", voice.model(result.model))},
                      hidden_table(voice, model, result)});
  }
  return document;
}

}  // namespace perceptrace
