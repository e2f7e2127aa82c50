#include "lesson/read_data.hpp"

#include "lesson/generators.hpp"
#include "lesson/giveaways.hpp"
#include "lesson/held_out.hpp"
#include "lesson/keys.hpp"
#include "lesson/targets.hpp"
#include "message/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

Rows written_rows(const Field& list, const Fields& fields, Targets wanted, Lesson& lesson) {
  lesson.inputs = fields.required("inputs").names(limits::columns);
  if (wanted != Targets::none || fields.optional("outputs"))
    lesson.outputs = fields.required("outputs").names(limits::columns);
  return read_written_rows(list, lesson.inputs, lesson.outputs);
}

Rows generated_rows(const Field& recipe, const Fields& fields, Random& random, Lesson& lesson) {
  const auto classes = fields.optional("classes");
  Rows rows = generate(recipe, classes ? classes->items(2, limits::classes).size() : 2, random);
  Words numbered;
  for (std::size_t i = 1; i <= rows.x.columns(); ++i) numbered.push_back("x" + std::to_string(i));
  const Field inputs = fields.value_or("inputs", Json::strings(numbered));
  inputs.items(numbered.size(), numbered.size());
  lesson.inputs = inputs.names(limits::columns);
  lesson.outputs = fields.value_or("outputs", Json::strings({"class"})).names(1);
  return rows;
}

/// Rows that have no targets: whatever was written as one is a further input.
void take_all_as_inputs(const Rows& rows, Lesson& lesson) {
  Dataset& data = lesson.data;
  data.x = Matrix(rows.x.columns() + rows.targets.columns(), rows.x.rows());
  data.targets = Matrix(0);
  for (std::size_t row = 0; row < rows.x.rows(); ++row) {
    for (const Matrix* part : {&rows.x, &rows.targets}) {
      for (const Decimal& cell : part->row(row)) data.x.append(cell);
    }
  }
  for (const std::string& name : std::exchange(lesson.outputs, {})) lesson.inputs.push_back(name);
  if (!data.table) return;
  for (const std::size_t column : std::exchange(data.table->outputs, {}))
    data.table->inputs.push_back({column});
}

int read_places_kept(const Fields& fields) {
  return static_cast<int>(fields.whole("scale_places", 4, 0, limits::places));
}

/// Held-out rows are scaled by what was fitted to the others.
void scale(const Fields& fields, Lesson& lesson) {
  const auto method = fields.choice<Scale>("scale", {"none", "minmax", "standard"});
  if (method == Scale::none && !fields.optional("scale_places")) return;
  const int places = read_places_kept(fields);
  if (method == Scale::none) return;
  Dataset& data = lesson.data;
  data.scaling = fit_scaling(data.x, method, places);
  data.x = data.scaling->apply(data.x);
  if (lesson.test) lesson.test->x = data.scaling->apply(lesson.test->x);
}

void make_features(const Field& list, int places, Lesson& lesson) {
  const Features& features = lesson.features.emplace(read_features(list, lesson.inputs, places));
  if (features.texts.size() * lesson.data.rows() > limits::cells)
    list.fail(message("table.too_large", limits::rows, limits::columns, limits::cells));
  lesson.inputs = features.names();
  const auto apply = [&](Dataset& data, std::string_view row_key) {
    data.plain_x = std::move(data.x);
    data.x = features.apply(*data.plain_x, [&](std::size_t row) {
      return message("place.key", list.place(), message(row_key, data.number_of(row)));
    });
  };
  apply(lesson.data, "place.row");
  if (lesson.test) apply(*lesson.test, "place.test_row");
}

}  // namespace

Rows read_written_rows(const Field& list, const Words& input_names, const Words& output_names) {
  const std::size_t inputs = input_names.size();
  const std::size_t outputs = output_names.size();

  const std::vector<Field> items = list.items(1, limits::rows);
  Rows rows{Matrix(inputs), Matrix(outputs)};
  for (std::size_t row = 0; row < items.size(); ++row) {
    const std::vector<Decimal> cells = items[row].numbers();
    if (cells.size() != inputs + outputs) {
      items[row].fail(message("lesson.row_length", row + 1, cells.size(), inputs + outputs,
                              listed(input_names), listed(output_names)));
    }
    for (std::size_t i = 0; i < cells.size(); ++i)
      (i < inputs ? rows.x : rows.targets).append(cells[i]);
  }
  return rows;
}

void read_data(const Fields& fields, const OpenTable& open, Random& random, Lesson& lesson) {
  Words sources = {"rows", "file"};
  sources.insert(sources.end(), generator_names().begin(), generator_names().end());
  const Words table_keys = {"positive", "negative", "skip_missing", "encoding",
                            "header",   "id",       "classes"};
  Words keys = sources;
  keys.insert(keys.end(), table_keys.begin(), table_keys.end());
  const Fields data(fields.required("data"), keys);
  std::vector<Field> given;
  for (const std::string& source : sources) {
    if (const auto field = data.optional(source)) given.push_back(*field);
  }
  if (given.size() != 1) data.object().fail(message("lesson.one_source", listed(sources)));
  const std::string source = given[0].json().key;
  for (const std::string& key : table_keys) {
    if (source != "file" && data.optional(key))
      data.required(key).fail(message("lesson.only_for_tables"));
  }

  Targets wanted = wanted_targets(fields);
  Rows rows = source == "rows"   ? written_rows(given[0], fields, wanted, lesson)
              : source == "file" ? table_rows(fields, data, open, wanted, lesson)
                                 : generated_rows(given[0], fields, random, lesson);
  if (wanted == Targets::none) {
    take_all_as_inputs(rows, lesson);
  } else {
    if (has(generator_names(), source)) wanted = Targets::classes;
    lesson.data.x = std::move(rows.x);
    settle_targets(fields, rows.targets, wanted, lesson);
  }
  if (const auto test = fields.optional("test")) hold_out(*test, data, open, random, lesson);
  if (lesson.data.table) lesson.data.table->giveaways = giveaways(lesson.data);
  scale(fields, lesson);
  if (const auto list = fields.optional("features"))
    make_features(*list, read_places_kept(fields), lesson);
}

std::size_t read_row_number(const Field& field, const Lesson& lesson) {
  const std::int64_t number = field.whole(1, static_cast<std::int64_t>(lesson.rows_before_split()));
  const auto row = lesson.data.row_from(static_cast<std::size_t>(number - 1));
  if (!row) field.fail(message("lesson.visits_held_out", number));
  return *row;
}

}  // namespace perceptrace
