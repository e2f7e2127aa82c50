#include "lesson/table_rows.hpp"

#include <algorithm>
#include <future>

#include "lesson/class_targets.hpp"
#include "lesson/classes.hpp"
#include "lesson/table_columns.hpp"
#include "message/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

using Columns = std::vector<std::size_t>;
using Holds = DataTable::Holds;

/// A word among the numbers of a target column is a typo, and must not pass for one of "the rest".
void refuse_stray_words(const DataTable& table, std::size_t column, const Classes& classes) {
  if (classes.size() <= 2 || table.holds(column) != Holds::numbers) return;
  std::size_t numbers = 0;
  for (std::size_t index = 0; index < classes.size(); ++index)
    numbers += kind_of(classes.name(index)) > CellKind::truth ? 1 : 0;
  for (std::size_t row = 0; numbers >= 2 && numbers < classes.size() && row < table.rows(); ++row) {
    if (classes.of_row(row) != Classes::none) table.number(row, column, table.cell(row, column));
  }
}

/// A first row with no numbers is a second header, or a row of units. That is the fault to name,
/// and not the strange class that it brings.
void refuse_a_first_row_of_words(const DataTable& table, const std::vector<Source>& inputs) {
  const auto is_word = [&](const Source& source) {
    return !source.value && table.cell(0, source.column).kind == CellKind::word;
  };
  if (inputs.size() > 1 && std::all_of(inputs.begin(), inputs.end(), is_word))
    table.fail(0, inputs[0].column,
               message("table.row_of_words", shortened(table.cell(0, inputs[0].column))));
}

struct Harvest {
  Rows rows;
  std::size_t other_class_rows = 0;
  std::size_t incomplete_rows = 0;
  std::vector<RowPlace> places;
};

/// Turns the chosen cells into numbers.
struct Harvester {
  const DataTable& table;
  const std::vector<Source>& inputs;
  const Columns& outputs;
  const Classes& classes;
  const ClassTargets& meaning;
  bool skip_missing;

  Harvest between(std::size_t first, std::size_t end) const {
    const bool as_numbers = meaning.are_quantities();
    Harvest part{{Matrix(inputs.size(), table.rows() - first),
                  Matrix(outputs.size(), table.rows() - first)}};
    Columns with_gaps = columns_of(inputs);
    with_gaps.insert(with_gaps.end(), outputs.begin(), outputs.end());
    std::erase_if(with_gaps, [&](std::size_t column) { return !table.has_gaps(column); });
    Row cells;
    for (std::size_t row = first; row < end; ++row) {
      const std::size_t own = classes.of_row(row);
      if (!as_numbers && own != Classes::none && !meaning.targets[own]) {
        ++part.other_class_rows;
        continue;
      }
      table.read(row, cells);
      if (lacks_a_value(table, row, cells, with_gaps, skip_missing)) {
        ++part.incomplete_rows;
        continue;
      }
      for (const Source& source : inputs) {
        const Cell& cell = cells[source.column];
        if (cell.kind == CellKind::word && !source.value)
          table.fail(row, source.column, message("table.word_in_input", shortened(cell)));
        part.rows.x.append(input_in(table, row, cell, source));
      }
      part.places.push_back(
          {static_cast<std::uint32_t>(row + 1), static_cast<std::uint32_t>(table.line(row))});
      for (const std::size_t column : outputs) {
        part.rows.targets.append(as_numbers ? table.number(row, column, cells[column])
                                            : *meaning.targets[own]);
      }
    }
    return part;
  }

  /// A large table is done in two halves at once. A fault in the first is still the one reported.
  Harvest all() const {
    constexpr std::size_t worth_a_thread = 100'000;
    if (table.rows() * inputs.size() < worth_a_thread) return between(0, table.rows());
    const std::size_t middle = table.rows() / 2;
    auto second = std::async(std::launch::async | std::launch::deferred,
                             [&] { return between(middle, table.rows()); });
    Harvest whole = between(0, middle);
    const Harvest later = second.get();
    whole.rows.x.append_rows(later.rows.x);
    whole.rows.targets.append_rows(later.rows.targets);
    whole.places.insert(whole.places.end(), later.places.begin(), later.places.end());
    whole.other_class_rows += later.other_class_rows;
    whole.incomplete_rows += later.incomplete_rows;
    return whole;
  }
};

bool are_all_alike(const Matrix& targets) {
  for (std::size_t row = 1; row < targets.rows(); ++row) {
    if (targets.at(row, 0) != targets.at(0, 0)) return false;
  }
  return true;
}

DataTable open_table(const Fields& data, const OpenTable& open) {
  const std::string file = data.required("file").text();
  std::optional<std::size_t> header_line;
  if (const auto header = data.optional("header")) {
    header_line = read_header_line(word_of(*header));
    if (!header_line) header->wanted(message("field.header"));
  }
  const std::string encoding = folded(data.value_or("encoding", Json::string("utf-8")).name());
  return DataTable::of(open(file, encoding), file, header_line);
}

}  // namespace

Columns columns_of(const std::vector<Source>& sources) {
  Columns columns;
  for (const Source& source : sources) {
    if (columns.empty() || columns.back() != source.column) columns.push_back(source.column);
  }
  return columns;
}

bool is_same_class(std::string_view cell, std::string_view name) {
  return cell == name || class_key(shortened(cell, limits::name_width)) == class_key(name);
}

bool lacks_a_value(const DataTable& table, std::size_t row, const Row& cells,
                   const Columns& columns, bool may_skip) {
  for (const std::size_t column : columns) {
    const std::string_view cell = cells[column];
    if (cells[column].kind != CellKind::missing) continue;
    if (!may_skip)
      table.fail(row, column,
                 cell.empty() ? message("table.empty_cell") : message("table.missing_cell", cell));
    return true;
  }
  return false;
}

Rows table_rows(const Fields& fields, const Fields& data, const OpenTable& open, Targets targets,
                Lesson& lesson) {
  const bool skip_missing = data.flag("skip_missing", false);
  const DataTable table = open_table(data, open);
  const std::string& file = table.file();
  TableUse use = choose_columns(fields, data, table, lesson);
  const std::vector<Source>& inputs = use.inputs;
  const Columns& outputs = use.outputs;
  if (table.rows() > limits::rows || inputs.size() > limits::columns ||
      inputs.size() * table.rows() > limits::cells) {
    throw Error(file, message("table.too_large", limits::rows, limits::columns, limits::cells));
  }

  refuse_a_first_row_of_words(table, inputs);
  const Classes classes(table, outputs[0]);
  refuse_stray_words(table, outputs[0], classes);
  // What looks like a single class may be two, one of them called NA.
  Row cells;
  for (std::size_t row = 0; classes.size() == 1 && row < table.rows(); ++row) {
    table.read(row, cells);
    lacks_a_value(table, row, cells, outputs, skip_missing);
  }
  const ClassTargets meaning =
      outputs.size() > 1 ? ClassTargets()
                         : class_targets(fields, data, table, outputs[0], classes, targets);

  Harvest harvest = Harvester{table, inputs, outputs, classes, meaning, skip_missing}.all();
  Rows& rows = harvest.rows;
  use.places = std::move(harvest.places);
  use.left_out.title_rows = table.layout().title_rows;
  use.left_out.footer_rows = table.footer_rows();
  use.left_out.other_class_rows = harvest.other_class_rows;
  use.left_out.incomplete_rows = harvest.incomplete_rows;
  if (rows.x.rows() == 0 || (!meaning.are_quantities() && are_all_alike(rows.targets))) {
    throw Error(file, message("table.too_few_left", harvest.incomplete_rows));
  }

  lesson.data.class_names = use.classes = meaning.names;
  use.resting_classes = meaning.resting_classes;
  use.against_rest = !use.resting_classes.empty();
  lesson.data.table = std::move(use);
  return std::move(rows);
}

}  // namespace perceptrace
