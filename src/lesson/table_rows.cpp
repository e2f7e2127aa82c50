#include "lesson/table_rows.hpp"

#include <algorithm>
#include <numeric>

#include "lesson/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

using Columns = std::vector<std::size_t>;
using Holds = DataTable::Holds;

bool has(const Columns& columns, std::size_t column) {
  return std::find(columns.begin(), columns.end(), column) != columns.end();
}

std::string word_of(const Field& field) {
  return field.is(Json::Type::string) || field.json().text.empty() ? field.text()
                                                                   : field.json().text;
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

/// The classes in a target column, in order: by value if all are numbers, else alphabetically.
class Classes {
 public:
  struct Class {
    std::string name;  // as first written
    std::size_t first_row;
    std::size_t rows = 0;
  };
  static constexpr std::size_t none = SIZE_MAX;

  Classes(const DataTable& table, std::size_t column)
      : table_(table), column_(column), of_row_(table.rows(), none) {
    std::map<std::string, std::size_t, std::less<>> by_spelling;
    Row cells;
    for (std::size_t row = 0; row < table.rows(); ++row) {
      table.read(row, cells);
      const std::string_view cell = cells[column];
      auto known = by_spelling.find(cell);
      if (known == by_spelling.end()) known = by_spelling.emplace(cell, admit(cell, row)).first;
      of_row_[row] = known->second;
      if (known->second != none) ++all_[known->second].rows;
    }
  }

  std::size_t size() const { return all_.size(); }
  std::size_t of_row(std::size_t row) const { return of_row_[row]; }
  const std::string& name(std::size_t index) const { return all_[index].name; }

  /// Of two classes, the greater.
  std::size_t greater() const {
    const Literal a = read_literal(class_key(name(0)));
    const Literal b = read_literal(class_key(name(1)));
    return (a && b ? a.value > b.value : folded(name(0)) > folded(name(1))) ? 0 : 1;
  }

  std::size_t named(const Field& field) const {
    const auto found = by_key_.find(class_key(word_of(field)));
    if (found != by_key_.end()) return found->second;
    Words names;
    for (const Class& each : all_) names.push_back(each.name);
    field.fail(message("table.no_class", table_.names()[column_], shortened(word_of(field)),
                       suggestion(word_of(field), names)));
  }

  /// With no header, a word that heads the target column and never comes again may be its name.
  void refuse_doubtful_header() const {
    if (table_.layout().has_header || size() <= 2 || of_row(0) == none) return;
    const Class& first = all_[of_row(0)];
    if (first.rows == 1 && kind_of(first.name) == CellKind::word)
      table_.fail(0, column_, message("table.doubtful_header", shortened(first.name)));
  }

  /// Points at the rarest class, which is where a typo would be.
  [[noreturn]] void refuse_count() const {
    Words counts;
    for (const Class& each : all_)
      counts.push_back(shortened(each.name) + " (" + std::to_string(each.rows) + ")");
    const auto rarest = std::min_element(
        all_.rbegin(), all_.rend(), [](const Class& a, const Class& b) { return a.rows < b.rows; });
    table_.fail(rarest->first_row, column_,
                size() == 1
                    ? message("table.one_class", shortened(name(0)))
                    : message("table.many_classes", size(), listed(counts), shortened(name(0))));
  }

 private:
  std::size_t admit(std::string_view cell, std::size_t row) {
    if (kind_of(cell) == CellKind::missing) return none;
    const auto [entry, is_new] = by_key_.emplace(class_key(cell), all_.size());
    const bool is_number = kind_of(cell) > CellKind::truth;
    if (is_new)
      all_.push_back({is_number ? entry->first : shortened(cell, limits::name_width), row});
    return entry->second;
  }

  const DataTable& table_;
  std::size_t column_;
  std::vector<Class> all_;
  std::map<std::string, std::size_t> by_key_;
  std::vector<std::size_t> of_row_;
};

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
  Row cells;
  std::size_t numbers = 0;
  for (std::size_t index = 0; index < classes.size(); ++index)
    numbers += kind_of(classes.name(index)) > CellKind::truth ? 1 : 0;
  for (std::size_t row = 0; numbers >= 2 && numbers < classes.size() && row < table.rows(); ++row) {
    table.read(row, cells);
    if (classes.of_row(row) != Classes::none) table.number(row, column, cells[column]);
  }
}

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

std::string class_key(std::string_view cell) {
  const CellKind kind = kind_of(cell);
  if (kind <= CellKind::truth) return folded(cell);
  const Literal number =
      read_cell(cell, kind == CellKind::comma || kind == CellKind::maybe_comma ? ',' : '.');
  return number ? number.value.str() : folded(cell);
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
  const Sides sides = as_numbers || classes.size() == 0 ? Sides{} : choose_sides(data, classes);
  const bool rests_at_minus_one =
      sides.resting && classes.name(*sides.resting) == "-1" && classes.name(sides.firing) == "1";

  Rows rows{Matrix(inputs.size(), table.rows()), Matrix(outputs.size(), table.rows())};
  std::size_t firing = 0;
  Row cells;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::size_t own = classes.of_row(row);
    if (sides.resting && own != Classes::none && own != sides.firing && own != sides.resting) {
      ++use.other_class_rows;
      continue;
    }
    table.read(row, cells);
    if (lacks_a_value(table, row, cells, inputs, skip_missing) ||
        lacks_a_value(table, row, cells, outputs, skip_missing)) {
      ++use.incomplete_rows;
      continue;
    }
    for (const std::size_t column : inputs) rows.x.append(table.number(row, column, cells[column]));
    for (const std::size_t column : outputs) {
      rows.targets.append(as_numbers            ? table.number(row, column, cells[column])
                          : own == sides.firing ? 1
                          : rests_at_minus_one  ? -1
                                                : 0);
    }
    firing += own == sides.firing ? 1 : 0;
  }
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
  return rows;
}

}  // namespace perceptrace
