#include "trace/predict.hpp"

#include <algorithm>
#include <numeric>

#include "lesson/classes.hpp"
#include "lesson/limits.hpp"
#include "lesson/read_layers.hpp"
#include "lesson/read_model.hpp"
#include "lesson/table_rows.hpp"
#include "message/text.hpp"
#include "number/random.hpp"
#include "trace/answers.hpp"

namespace perceptrace {
namespace {

using Columns = std::vector<std::size_t>;

std::vector<Decimal> exactly(std::size_t count, const Field& list) {
  list.items(count, count);
  return list.numbers();
}

void read_table_use(const Field& field, Lesson& lesson) {
  TableUse& use = lesson.data.table.emplace();
  use.columns = field.member("columns").names(2 * limits::columns);
  use.has_header = field.member("header").boolean();
  use.against_rest = field.member("against_rest").boolean();
  const auto positions = [&](const char* key, std::size_t count) {
    Columns columns;
    for (const Field& item : field.member(key).items(count, count)) {
      columns.push_back(static_cast<std::size_t>(
          item.whole(1, static_cast<std::int64_t>(use.columns.size())) - 1));
    }
    return columns;
  };
  use.inputs = positions("inputs", lesson.inputs.size());
  use.outputs = positions("outputs", lesson.outputs.size());
}

void read_data_summary(const Field& data, Lesson& lesson) {
  const auto has = [&](const char* key) { return data.json().find(key) != nullptr; };
  lesson.inputs = data.member("inputs").names(limits::columns);
  lesson.outputs = data.member("outputs").names(limits::columns);
  lesson.data.labelled = has("labels");
  if (has("labels")) lesson.labels.rest = exactly(2, data.member("labels"))[0] < 0 ? -1 : 0;
  if (has("classes")) {
    for (const Field& name : data.member("classes").items(2, 2))
      lesson.data.class_names.push_back(name.text());
  }
  if (has("scaling")) {
    const Field field = data.member("scaling");
    Scaling& scaling = lesson.data.scaling.emplace();
    scaling.places = static_cast<int>(field.member("places").whole(0, limits::places));
    scaling.offsets = exactly(lesson.inputs.size(), field.member("offsets"));
    for (const Field& spread :
         field.member("spreads").items(lesson.inputs.size(), lesson.inputs.size())) {
      scaling.spreads.push_back(spread.positive());
    }
  }
  if (has("table")) read_table_use(data.member("table"), lesson);
}

Parameters read_parameters(const Field& result, const Model& model, const Lesson& lesson) {
  if (model.as<Circuit>() != nullptr) return std::monostate();
  if (const auto* network = model.as<Network>()) {
    Layers layers = network->start;
    const std::vector<Field> stored = result.member("layers").items(layers.size(), layers.size());
    Random unused(0);
    for (std::size_t i = 0; i < layers.size(); ++i) {
      read_layer_values(stored[i].member("weights"), stored[i].member("biases"), layers[i], unused);
    }
    return layers;
  }
  return Line{exactly(lesson.inputs.size(), result.member("weights")),
              result.member("bias").number()};
}

Columns by_name(const DataTable& table, const Words& names) {
  Columns columns;
  for (const std::string& name : names) {
    const auto column = table.find(name);
    if (!column || folded(table.names()[*column]) != folded(name)) break;
    columns.push_back(*column);
  }
  return columns;
}

/// By name where both tables have names. Else by place: as in the run's table, or inputs first.
void match_columns(const Lesson& lesson, const DataTable& table, Predictions& found) {
  const std::optional<TableUse>& use = lesson.data.table;
  const std::size_t inputs = lesson.inputs.size();
  const std::size_t size = table.names().size();
  if (table.layout().has_header) {
    found.input_columns = by_name(table, lesson.inputs);
    found.target_columns = by_name(table, lesson.outputs);
    if (found.target_columns.size() < lesson.outputs.size()) found.target_columns.clear();
    if (found.input_columns.size() == inputs) return;
    if (!use || use->has_header) {
      const std::string& name = lesson.inputs[found.input_columns.size()];
      throw Error(table.file(), message("predict.no_column", name, listed(table.names())));
    }
  }
  Columns all(size);
  std::iota(all.begin(), all.end(), 0);
  const auto is_text = [&](std::size_t at) { return table.holds(at) == DataTable::Holds::text; };
  const bool lacks_only_the_last = use && use->outputs == Columns{size} &&
                                   use->columns.size() == size + 1 &&
                                   std::none_of(use->inputs.begin(), use->inputs.end(), is_text);
  if (use && (use->columns.size() == size || lacks_only_the_last)) {
    found.input_columns = use->inputs;
    found.target_columns = lacks_only_the_last ? Columns() : use->outputs;
  } else if (size == inputs || size == inputs + lesson.outputs.size()) {
    found.input_columns.assign(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(inputs));
    found.target_columns.assign(all.begin() + static_cast<std::ptrdiff_t>(inputs), all.end());
  } else {
    throw Error(table.file(), message("predict.no_header", size, listed(lesson.inputs)));
  }
}

std::optional<Decimal> target_in(const DataTable& table, std::size_t row, std::size_t column,
                                 const Cell& cell, const Lesson& lesson) {
  const Dataset& data = lesson.data;
  if (cell.kind == CellKind::missing) return std::nullopt;
  if (!data.labelled) return table.number(row, column, cell);
  const std::string key = class_key(cell);
  if (!data.class_names.empty()) {
    if (key == class_key(data.class_names[1])) return lesson.labels.fire;
    if (key == class_key(data.class_names[0]) || (data.table && data.table->against_rest))
      return lesson.labels.rest;
    if (data.table) return std::nullopt;
  }
  if (key == "1" || key == "true" || key == "yes") return lesson.labels.fire;
  if (key == "0" || key == "-1" || key == "false" || key == "no") return lesson.labels.rest;
  return std::nullopt;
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
  read_data_summary(trace.header().member("data"), lesson);

  Random unused(0);
  Words finished;
  for (const Field& field :
       trace.header().member("lesson").member("models").items(1, limits::models)) {
    const Model each = read_model(field, lesson, unused);
    if (!results.contains(each.name)) continue;
    finished.push_back(each.name);
    if (model && model != each.name) continue;
    if (const Json* stop = results[each.name].find("stop");
        stop != nullptr && stop->text == "diverged") {
      throw Error(trace.origin().file, message("predict.diverged", each.name));
    }
    trained.parameters.push_back(
        read_parameters(Field(results[each.name], trace.origin()), each, lesson));
    lesson.models.push_back(each);
  }
  if (finished.empty()) throw Error(trace.origin().file, message("predict.no_result"));
  if (lesson.models.empty())
    throw Error("--model", message("field.unknown_choice", *model, suggestion(*model, finished)));
  return trained;
}

Predictions predict(const Trained& trained, const DataTable& table, bool skip_missing) {
  const Lesson& lesson = trained.lesson;
  Predictions found;
  match_columns(lesson, table, found);
  Matrix x(lesson.inputs.size(), table.rows());
  Row cells;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    table.read(row, cells);
    if (lacks_a_value(table, row, cells, found.input_columns, skip_missing)) {
      ++found.incomplete_rows;
      continue;
    }
    found.rows.push_back(row);
    for (const std::size_t column : found.input_columns)
      x.append(table.number(row, column, cells[column]));
    std::vector<Decimal> target;
    for (const std::size_t column : found.target_columns) {
      if (const auto value = target_in(table, row, column, cells[column], lesson))
        target.push_back(*value);
    }
    found.targets.push_back(target.size() == lesson.outputs.size() ? std::optional(target)
                                                                   : std::nullopt);
  }
  if (lesson.data.scaling) x = lesson.data.scaling->apply(x);
  for (std::size_t model = 0; model < lesson.models.size(); ++model) {
    found.answers.push_back(answers(lesson.models[model], trained.parameters[model], x, lesson));
  }
  return found;
}

}  // namespace perceptrace
