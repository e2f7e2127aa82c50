#include "lesson/read_data.hpp"

#include "lesson/generators.hpp"
#include "lesson/keys.hpp"
#include "message/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

Rows written_rows(const Field& list, const Fields& fields, Lesson& lesson) {
  lesson.inputs = fields.required("inputs").names(limits::columns);
  lesson.outputs = fields.required("outputs").names(limits::columns);
  const std::size_t inputs = lesson.inputs.size();
  const std::size_t outputs = lesson.outputs.size();

  const std::vector<Field> items = list.items(1, limits::rows);
  Rows rows{Matrix(inputs), Matrix(outputs)};
  for (std::size_t row = 0; row < items.size(); ++row) {
    const std::vector<Decimal> cells = items[row].numbers();
    if (cells.size() != inputs + outputs) {
      items[row].fail(message("lesson.row_length", row + 1, cells.size(), inputs + outputs,
                              listed(lesson.inputs), listed(lesson.outputs)));
    }
    for (std::size_t i = 0; i < cells.size(); ++i)
      (i < inputs ? rows.x : rows.targets).append(cells[i]);
  }
  return rows;
}

Rows generated_rows(const Field& recipe, const Fields& fields, Random& random, Lesson& lesson) {
  Rows rows = generate(recipe, random);
  Words numbered;
  for (std::size_t i = 1; i <= rows.x.columns(); ++i) numbered.push_back("x" + std::to_string(i));
  const Field inputs = fields.value_or("inputs", Json::strings(numbered));
  inputs.items(numbered.size(), numbered.size());
  lesson.inputs = inputs.names(limits::columns);
  lesson.outputs = fields.value_or("outputs", Json::strings({"class"})).names(1);
  return rows;
}

/// The first row that has a target which is no label, or the other way of writing "rest".
std::optional<std::size_t> first_unlabelled(const Matrix& targets, int& rest) {
  bool seen_rest = false;
  for (std::size_t row = 0; row < targets.rows(); ++row) {
    for (std::size_t i = 0; i < targets.columns(); ++i) {
      const Decimal target = targets.at(row, i);
      if (target == 1) continue;
      if (!seen_rest) rest = target == -1 ? -1 : 0;
      seen_rest = true;
      if (target != rest) return row;
    }
  }
  return std::nullopt;
}

void settle_labels(const Fields& fields, const Matrix& written, Lesson& lesson) {
  Dataset& data = lesson.data;
  int rest = 0;
  data.labelled = !first_unlabelled(written, rest);
  const Field field = fields.value_or("labels", Json::numbers({data.labelled ? rest : 0, 1}));
  const std::vector<Decimal> labels = field.numbers();
  if (labels.size() != 2 || labels[1] != 1 || (labels[0] != 0 && labels[0] != -1)) {
    field.wanted(message("field.labels"));
  }
  lesson.labels.rest = labels[0].sign();
  if (!data.labelled) {
    data.targets = written;
    return;
  }
  data.targets = Matrix(written.columns(), written.rows());
  for (std::size_t row = 0; row < written.rows(); ++row) {
    for (std::size_t i = 0; i < written.columns(); ++i) {
      const int label = written.at(row, i).sign() > 0 ? lesson.labels.fire : lesson.labels.rest;
      data.targets.append(label);
      if (written.columns() == 1) data.classes.push_back(static_cast<std::int8_t>(label));
    }
  }
}

/// Only a smooth model takes targets that are not classes.
Targets wanted_targets(const Fields& fields) {
  for (const Field& model : fields.required("models").items()) {
    const KindEntry* kind = kind_of_entry(model.json());
    if (kind == nullptr || !kind->is_smooth) return Targets::classes;
  }
  return Targets::any_numbers;
}

void scale(const Fields& fields, Dataset& data) {
  const auto method = fields.choice<Scale>("scale", {"none", "minmax", "standard"});
  if (method == Scale::none && !fields.optional("scale_places")) return;
  const auto places = static_cast<int>(fields.whole("scale_places", 4, 0, limits::places));
  if (method == Scale::none) return;
  data.scaling = fit_scaling(data.x, method, places);
  data.x = data.scaling->apply(data.x);
}

}  // namespace

void read_data(const Fields& fields, const OpenTable& open, Random& random, Lesson& lesson) {
  Words sources = {"rows", "file"};
  sources.insert(sources.end(), generator_names().begin(), generator_names().end());
  const Words table_keys = {"positive", "negative", "skip_missing", "encoding", "header", "id"};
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

  Rows rows = source == "rows"   ? written_rows(given[0], fields, lesson)
              : source == "file" ? table_rows(fields, data, open, wanted_targets(fields), lesson)
                                 : generated_rows(given[0], fields, random, lesson);
  if (const auto names = fields.optional("classes")) {
    names->items(2, 2);
    lesson.data.class_names = names->names(2);
  }
  lesson.data.x = std::move(rows.x);
  settle_labels(fields, rows.targets, lesson);
  if (!lesson.data.labelled) lesson.data.class_names.clear();
  scale(fields, lesson.data);
}

void require_labels(const Fields& fields, const Lesson& lesson) {
  if (lesson.data.labelled) return;
  int rest = 0;
  const std::size_t row = first_unlabelled(lesson.data.targets, rest).value();
  Words targets;
  for (const Decimal& target : lesson.data.targets.row(row))
    targets.push_back(shortened(target.str()));
  const Field data = fields.required("data");
  (lesson.data.table ? data : data.member("rows").item(row))
      .fail(message("lesson.not_a_label", lesson.data.number_of(row), listed(targets)));
}

}  // namespace perceptrace
