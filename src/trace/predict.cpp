#include "trace/predict.hpp"

#include <map>

#include "lesson/read_model.hpp"
#include "message/limits.hpp"
#include "message/text.hpp"
#include "number/random.hpp"
#include "trace/data_json.hpp"
#include "trace/scoring.hpp"

namespace perceptrace {
namespace {

Parameters read_parameters(const Field& result, Model& model) {
  const std::shared_ptr<const Kind> kind = model.kind;  // which restoring may replace
  if (auto own = kind->restore(result, model)) return *own;
  const Shape& shape = model.shape;
  if (!model.has_layers()) {
    return parameters_of(
        {exactly(shape.inputs(), result.member("weights")), result.member("bias").number()});
  }
  if (!model.learns) return model.start;
  std::vector<Decimal> all;
  const std::vector<Field> layers = result.member("layers").items(shape.layers(), shape.layers());
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const std::size_t units = shape.units_in(layer);
    const std::vector<Field> weights = layers[layer].member("weights").items(units, units);
    const std::vector<Decimal> biases = exactly(units, layers[layer].member("biases"));
    for (std::size_t unit = 0; unit < units; ++unit) {
      for (const Decimal& weight : exactly(shape.inputs_to(layer), weights[unit]))
        all.push_back(weight);
      all.push_back(biases[unit]);
    }
  }
  return Parameters(std::move(all));
}

Mean read_kept(const Field& result, Model& model) {
  if (result.json().find("sums") == nullptr) return {read_parameters(result, model)};
  const Field sums = result.member("sums");
  return {read_parameters(sums, model), sums.member("steps").whole(1, INT64_MAX)};
}

}  // namespace

Trained read_trained(TraceReader& trace, const std::optional<std::string>& model) {
  std::map<std::string, Json> results;
  while (std::optional<Json> event = trace.next()) {
    if (event->find("event")->text != "result" || results.size() > limits::models) continue;
    results[Field(*event, trace.origin()).member("model").text()] = *event;
  }
  Trained trained;
  Lesson& lesson = trained.lesson;
  lesson.epochs = 1;
  read_data_json(trace.header().member("data"), lesson);

  Random unused(0);
  Words finished;
  for (const Field& field :
       trace.header().member("lesson").member("models").items(1, limits::models)) {
    Model each = read_model(field, lesson, unused);
    if (!results.contains(each.name)) continue;
    finished.push_back(each.name);
    if (model && model != each.name) continue;
    if (const Json* stop = results[each.name].find("stop");
        stop != nullptr && stop->text == "diverged") {
      throw Error(trace.origin().file, message("predict.diverged", each.name));
    }
    trained.kept.push_back(read_kept(Field(results[each.name], trace.origin()), each));
    lesson.models.push_back(each);
  }
  if (finished.empty()) throw Error(trace.origin().file, message("predict.no_result"));
  if (lesson.models.empty())
    throw Error("--model", message("field.unknown_choice", *model, suggestion(*model, finished)));
  return trained;
}

Predictions predict(const Trained& trained, DataTable& table, bool skip_missing) {
  const Lesson& lesson = trained.lesson;
  Predictions found{read_new_rows(lesson, table, skip_missing)};
  const auto place_of = [&](std::size_t row) {
    return message("place.line", table.file(), table.line(found.rows[row]));
  };
  if (lesson.data.scaling) found.x = lesson.data.scaling->apply(found.x);
  if (lesson.features) found.x = lesson.features->apply(found.x, place_of);
  for (std::size_t index = 0; index < lesson.models.size(); ++index) {
    const Model& model = lesson.models[index];
    RowAnswers answers = answers_of(lesson, model, trained.kept[index], found.x);
    if (!answers.missing.empty()) {
      throw Error(
          place_of(answers.missing[0]),
          message(model.has_weights() ? "predict.overflow" : "predict.no_value", model.name));
    }
    found.answers.push_back(std::move(answers.cells));
  }
  return found;
}

}  // namespace perceptrace
