#include "trace/predict.hpp"

#include <algorithm>
#include <numeric>

#include "lesson/classes.hpp"
#include "lesson/read_model.hpp"
#include "lesson/table_rows.hpp"
#include "message/limits.hpp"
#include "message/text.hpp"
#include "number/random.hpp"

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
  for (const std::size_t column : positions("inputs", lesson.inputs.size()))
    use.inputs.push_back({column});
  if (field.json().find("values") != nullptr) {
    const std::vector<Field> values =
        field.member("values").items(use.inputs.size(), use.inputs.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!values[i].is(Json::Type::null)) use.inputs[i].value = values[i].text();
    }
  }
  if (field.json().find("spellings") != nullptr) {
    for (const Field& example : field.member("spellings").items(0, use.columns.size()))
      use.spellings.push_back(example.text());
  }
  use.spellings.resize(use.columns.size());
  use.outputs = positions("outputs", lesson.outputs.size());
}

void read_data_summary(const Field& data, Lesson& lesson) {
  const auto has = [&](const char* key) { return data.json().find(key) != nullptr; };
  lesson.inputs = data.member("inputs").names(limits::columns);
  lesson.outputs = data.member("outputs").names(limits::columns);
  lesson.data.labelled = has("labels");
  if (has("labels")) lesson.labels.rest = exactly(2, data.member("labels"))[0] < 0 ? -1 : 0;
  if (has("classes") && has("labels")) {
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

Parameters read_parameters(const Field& result, const Model& model) {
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

Columns by_name(const DataTable& table, const Words& names) {
  Columns columns;
  for (const std::string& name : names) {
    const auto column = table.find(name);
    if (!column || folded(table.names()[*column]) != folded(name)) break;
    columns.push_back(*column);
  }
  return columns;
}

/// How the run read its own table. Rows that came from none are like a table of just those columns.
TableUse use_of(const Lesson& lesson) {
  if (lesson.data.table) return *lesson.data.table;
  TableUse use{lesson.inputs, true};
  for (std::size_t i = 0; i < lesson.inputs.size(); ++i) use.inputs.push_back({i});
  for (const std::string& output : lesson.outputs) {
    use.outputs.push_back(use.columns.size());
    use.columns.push_back(output);
  }
  use.spellings.resize(use.columns.size());
  return use;
}

/// What the run called the column that each of its inputs came from, each once.
Words input_headings(const Lesson& lesson, const TableUse& use) {
  Words headings;
  for (std::size_t i = 0; i < use.inputs.size(); ++i) {
    const Source& source = use.inputs[i];
    if (i == 0 || source.column != use.inputs[i - 1].column)
      headings.push_back(source.value ? use.columns[source.column] : lesson.inputs[i]);
  }
  return headings;
}

/// By name where both tables have names. Else by place: as in the run's table, or inputs first.
void match_columns(const Lesson& lesson, const TableUse& use, const DataTable& table,
                   Predictions& found) {
  const Words headings = input_headings(lesson, use);
  const std::size_t inputs = headings.size();
  const std::size_t size = table.names().size();
  if (table.layout().has_header) {
    found.input_columns = by_name(table, headings);
    found.target_columns = by_name(table, lesson.outputs);
    if (found.target_columns.size() < lesson.outputs.size()) found.target_columns.clear();
    if (found.input_columns.size() == inputs) return;
    if (use.has_header) {
      const std::string& name = headings[found.input_columns.size()];
      throw Error(table.file(), message("predict.no_column", name, listed(table.names())));
    }
  }
  Columns all(size);
  std::iota(all.begin(), all.end(), 0);
  const auto fits = [&](const Source& source) {
    return source.column < size &&
           (source.value || table.holds(source.column) != DataTable::Holds::text);
  };
  const bool lacks_only_the_last = use.outputs == Columns{size} && use.columns.size() == size + 1 &&
                                   std::all_of(use.inputs.begin(), use.inputs.end(), fits);
  if (use.columns.size() == size || lacks_only_the_last) {
    found.input_columns = columns_of(use.inputs);
    found.target_columns = lacks_only_the_last ? Columns() : use.outputs;
  } else if (size == inputs || size == inputs + lesson.outputs.size()) {
    found.input_columns.assign(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(inputs));
    found.target_columns.assign(all.begin() + static_cast<std::ptrdiff_t>(inputs), all.end());
  } else {
    throw Error(table.file(), message("predict.no_header", size, listed(headings)));
  }
}

/// The run's sources, moved to the new table's columns, which are to be read as the run's were.
std::vector<Source> carry_over(const TableUse& use, const Predictions& found, DataTable& table) {
  const Columns trained_on = columns_of(use.inputs);
  std::map<std::size_t, std::size_t> moved;
  for (std::size_t i = 0; i < trained_on.size(); ++i) moved[trained_on[i]] = found.input_columns[i];
  for (std::size_t i = 0; i < found.target_columns.size(); ++i)
    moved.emplace(use.outputs[i], found.target_columns[i]);
  for (const auto& [from, to] : moved) table.spell_like(to, use.spellings[from]);
  std::vector<Source> sources = use.inputs;
  for (Source& source : sources) source.column = moved[source.column];
  return sources;
}

/// Appends a row's inputs, and notes any text that matches none of its column's values.
void read_inputs(const DataTable& table, std::size_t row, const Row& cells,
                 const std::vector<Source>& sources, Matrix& x, Predictions& found) {
  std::map<std::size_t, bool> is_known;
  for (const Source& source : sources) {
    const Decimal input = input_in(table, row, cells[source.column], source);
    if (source.value) is_known[source.column] |= input == 1;
    x.append(input);
  }
  for (const auto& [column, known] : is_known) {
    if (!known) found.unseen.insert(table.names()[column] + "=" + shortened(cells[column]));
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

/// Labels, if the lesson's targets are.
Matrix answers(const Trained& trained, std::size_t index, const Matrix& x, const DataTable& table,
               const Predictions& found) {
  const Model& model = trained.lesson.models[index];
  const Answerer answer_row = model.kind->answerer(model, trained.parameters[index]);
  Matrix all(model.shape.outputs(), x.rows());
  Answer answer;
  for (std::size_t row = 0; row < x.rows(); ++row) {
    answer_row(Numbers(x.row(row)), answer);
    const Numbers& outputs = answer.outputs();
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (!outputs.is_finite(i)) {
        throw Error(message("place.line", table.file(), table.line(found.rows[row])),
                    message("predict.overflow", model.name));
      }
      all.append(trained.lesson.data.labelled ? model.label_of(outputs.estimate(i))
                                              : outputs.exact(i));
    }
  }
  return all;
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
    trained.parameters.push_back(read_parameters(Field(results[each.name], trace.origin()), each));
    lesson.models.push_back(each);
  }
  if (finished.empty()) throw Error(trace.origin().file, message("predict.no_result"));
  if (lesson.models.empty())
    throw Error("--model", message("field.unknown_choice", *model, suggestion(*model, finished)));
  return trained;
}

Predictions predict(const Trained& trained, DataTable& table, bool skip_missing) {
  const Lesson& lesson = trained.lesson;
  Predictions found;
  const TableUse use = use_of(lesson);
  match_columns(lesson, use, table, found);
  const std::vector<Source> sources = carry_over(use, found, table);
  found.left_out.title_rows = table.layout().title_rows;
  found.left_out.footer_rows = table.footer_rows();
  Matrix x(lesson.inputs.size(), table.rows());
  Row cells;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    table.read(row, cells);
    if (lacks_a_value(table, row, cells, found.input_columns, skip_missing)) {
      ++found.left_out.incomplete_rows;
      continue;
    }
    found.rows.push_back(row);
    read_inputs(table, row, cells, sources, x, found);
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
    found.answers.push_back(answers(trained, model, x, table, found));
  }
  return found;
}

}  // namespace perceptrace
