#include "lesson/table_rows.hpp"

#include <algorithm>
#include <future>
#include <numeric>

#include "lesson/classes.hpp"
#include "lesson/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

using Columns = std::vector<std::size_t>;
using Holds = DataTable::Holds;

bool has(const Columns& columns, std::size_t column) {
  return std::find(columns.begin(), columns.end(), column) != columns.end();
}

/// Columns by name, by number, or by a range of numbers such as "2-10".
Columns chosen_columns(const Field& list, const DataTable& table) {
  Columns columns;
  for (const Field& entry : list.items(1, limits::columns)) {
    const std::string word = word_of(entry);
    const Words ends = table.find(word) ? Words{word} : split(word, "-");
    const auto first = table.find(ends.front());
    const auto last = table.find(ends.back());
    if (!first || !last || *first > *last || ends.size() > 2) {
      entry.fail(message("table.no_column", table.file(), shortened(word),
                         suggestion(word, table.names())));
    }
    for (std::size_t column = *first; column <= *last; ++column) {
      if (has(columns, column)) entry.fail(message("field.repeated_name", table.names()[column]));
      columns.push_back(column);
    }
  }
  return columns;
}

/// A lesson that has one name for each column of a table with no header is naming them.
bool names_the_columns(const Fields& fields, const DataTable& table) {
  const auto inputs = fields.optional("inputs");
  const auto outputs = fields.optional("outputs");
  return !table.layout().has_header && inputs && outputs && inputs->json().line > 0 &&
         inputs->items(1).size() + outputs->items(1).size() == table.names().size() &&
         !table.find(word_of(inputs->item(0))) && !table.find(word_of(outputs->item(0)));
}

std::pair<Columns, Columns> choose_columns(const Fields& fields, const DataTable& table,
                                           Lesson& lesson) {
  Columns all(table.names().size());
  std::iota(all.begin(), all.end(), 0);
  if (names_the_columns(fields, table)) {
    lesson.inputs = fields.required("inputs").names(limits::columns);
    lesson.outputs = fields.required("outputs").names(limits::columns);
    const auto middle = all.begin() + static_cast<std::ptrdiff_t>(lesson.inputs.size());
    return {{all.begin(), middle}, {middle, all.end()}};
  }
  const auto given_outputs = fields.optional("outputs");
  const auto given_inputs = fields.optional("inputs");
  const Columns outputs =
      given_outputs ? chosen_columns(*given_outputs, table) : Columns{all.back()};
  Columns inputs = given_inputs ? chosen_columns(*given_inputs, table) : all;
  if (!given_inputs) {
    std::erase_if(inputs, [&](std::size_t column) {
      return has(outputs, column) || table.holds(column) != Holds::numbers;
    });
  }
  if (inputs.empty()) throw Error(table.file(), message("table.no_inputs", listed(table.names())));
  for (const std::size_t column : inputs) {
    if (has(outputs, column))
      throw Error(table.file(), message("table.input_is_target", table.names()[column]));
    lesson.inputs.push_back(table.names()[column]);
  }
  for (const std::size_t column : outputs) lesson.outputs.push_back(table.names()[column]);
  fields.object()
      .json()
      .set("inputs", Json::strings(lesson.inputs))
      .set("outputs", Json::strings(lesson.outputs));
  return {inputs, outputs};
}

/// Which class fires, and which rests. With no resting class, all the others rest.
struct Sides {
  std::size_t firing;
  std::optional<std::size_t> resting;
};

Sides choose_sides(const Fields& data, const Classes& classes) {
  const auto positive = data.optional("positive");
  const auto negative = data.optional("negative");
  if (classes.size() == 1 || (classes.size() > 2 && !positive)) classes.refuse_count();
  Sides sides{positive   ? classes.named(*positive)
              : negative ? 1 - classes.named(*negative)
                         : classes.greater(),
              {}};
  if (classes.size() == 2) sides.resting = 1 - sides.firing;
  if (negative) sides.resting = classes.named(*negative);
  if (sides.resting == sides.firing) negative->fail(message("table.same_class"));
  return sides;
}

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

struct Harvest {
  Rows rows;
  std::size_t firing = 0;
  std::size_t other_class_rows = 0;
  std::size_t incomplete_rows = 0;
};

/// Turns the chosen cells into numbers.
struct Harvester {
  const DataTable& table;
  const Columns& inputs;
  const Columns& outputs;
  const Classes& classes;
  Sides sides;
  bool as_numbers;
  bool skip_missing;

  Harvest between(std::size_t first, std::size_t end) const {
    const bool rests_at_minus_one =
        sides.resting && classes.name(*sides.resting) == "-1" && classes.name(sides.firing) == "1";
    const int rest = rests_at_minus_one ? -1 : 0;
    Harvest part{{Matrix(inputs.size(), table.rows() - first),
                  Matrix(outputs.size(), table.rows() - first)}};
    Columns with_gaps = inputs;
    with_gaps.insert(with_gaps.end(), outputs.begin(), outputs.end());
    std::erase_if(with_gaps, [&](std::size_t column) { return !table.has_gaps(column); });
    Row cells;
    for (std::size_t row = first; row < end; ++row) {
      const std::size_t own = classes.of_row(row);
      if (sides.resting && own != Classes::none && own != sides.firing && own != sides.resting) {
        ++part.other_class_rows;
        continue;
      }
      table.read(row, cells);
      if (lacks_a_value(table, row, cells, with_gaps, skip_missing)) {
        ++part.incomplete_rows;
        continue;
      }
      for (const std::size_t column : inputs) {
        const Cell& cell = cells[column];
        if (cell.kind == CellKind::word)
          table.fail(row, column, message("table.word_in_input", shortened(cell)));
        part.rows.x.append(table.number(row, column, cell));
      }
      for (const std::size_t column : outputs) {
        part.rows.targets.append(as_numbers            ? table.number(row, column, cells[column])
                                 : own == sides.firing ? 1
                                                       : rest);
      }
      part.firing += own == sides.firing ? 1 : 0;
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
    return {std::move(whole.rows), whole.firing + later.firing,
            whole.other_class_rows + later.other_class_rows,
            whole.incomplete_rows + later.incomplete_rows};
  }
};

TableUse describe_use(const DataTable& table, const Columns& inputs, const Columns& outputs) {
  TableUse use{table.names(), table.layout().has_header, table.layout().title_rows, inputs,
               outputs};
  std::vector<bool> used(table.names().size());
  for (const Columns* columns : {&inputs, &outputs}) {
    for (const std::size_t column : *columns) used[column] = true;
  }
  for (std::size_t column = 0; column < used.size(); ++column) {
    const bool is_blank =
        table.holds(column) == Holds::nothing && table.layout().names[column].empty();
    if (!used[column] && !is_blank)
      use.left_out[static_cast<std::size_t>(table.holds(column))].push_back(table.names()[column]);
  }
  return use;
}

}  // namespace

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
  const std::string file = data.required("file").text();
  const bool skip_missing = data.flag("skip_missing", false);
  const DataTable table(open(file, folded(data.value_or("encoding", Json::string("utf-8")).name())),
                        file);
  const auto [inputs, outputs] = choose_columns(fields, table, lesson);
  if (table.rows() > limits::rows || inputs.size() > limits::columns ||
      inputs.size() * table.rows() > limits::cells) {
    throw Error(file, message("table.too_large", limits::rows, limits::columns, limits::cells));
  }
  TableUse use = describe_use(table, inputs, outputs);

  const Classes classes(table, outputs[0]);
  const bool as_numbers = outputs.size() > 1 ||
                          (targets == Targets::any_numbers && classes.size() != 2 &&
                           table.holds(outputs[0]) == Holds::numbers && !data.optional("positive"));
  classes.refuse_doubtful_header();
  refuse_stray_words(table, outputs[0], classes);
  // What looks like a single class may be two, one of them called NA.
  Row cells;
  for (std::size_t row = 0; classes.size() == 1 && row < table.rows(); ++row) {
    table.read(row, cells);
    lacks_a_value(table, row, cells, outputs, skip_missing);
  }
  const Sides sides = as_numbers || classes.size() == 0 ? Sides{} : choose_sides(data, classes);

  Harvest harvest =
      Harvester{table, inputs, outputs, classes, sides, as_numbers, skip_missing}.all();
  Rows& rows = harvest.rows;
  const std::size_t firing = harvest.firing;
  use.other_class_rows = harvest.other_class_rows;
  use.incomplete_rows = harvest.incomplete_rows;
  if (rows.x.rows() == 0 || (!as_numbers && (firing == 0 || firing == rows.x.rows()))) {
    throw Error(file, message("table.too_few_left", use.incomplete_rows));
  }

  if (!as_numbers) {
    const std::string& fires = classes.name(sides.firing);
    lesson.data.class_names = {sides.resting ? classes.name(*sides.resting) : "not " + fires,
                               fires};
    use.against_rest = !sides.resting;
    for (std::size_t index = 0; use.against_rest && index < classes.size(); ++index) {
      if (index != sides.firing) use.resting_classes.push_back(classes.name(index));
    }
  }

  lesson.data.table = std::move(use);
  return std::move(rows);
}

}  // namespace perceptrace
