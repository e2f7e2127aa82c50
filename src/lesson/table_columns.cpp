#include "lesson/table_columns.hpp"

#include <cctype>
#include <numeric>

#include "lesson/classes.hpp"
#include "message/doubt.hpp"
#include "message/limits.hpp"
#include "table/id_column.hpp"

namespace perceptrace {
namespace {

using Columns = std::vector<std::size_t>;
using Holds = DataTable::Holds;

bool has(const Columns& columns, std::size_t column) {
  return std::find(columns.begin(), columns.end(), column) != columns.end();
}

Columns all_columns(const DataTable& table) {
  Columns all(table.names().size());
  std::iota(all.begin(), all.end(), 0);
  return all;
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

Columns with_id_verdict(IsId verdict, const Columns& columns, const DataTable& table) {
  Columns found;
  std::copy_if(columns.begin(), columns.end(), std::back_inserter(found),
               [&](std::size_t column) { return is_id(table, column) == verdict; });
  return found;
}

Columns id_columns(const Fields& data, const DataTable& table) {
  const auto given = data.optional("id");
  if (!given) return with_id_verdict(IsId::yes, all_columns(table), table);
  const bool is_none = word_of(given->items(1)[0]) == "none" && !table.find("none");
  return is_none ? Columns() : chosen_columns(*given, table);
}

[[noreturn]] void doubt_ids(const Columns& doubtful, const Columns& sure, const DataTable& table) {
  Words names;
  Words sure_numbers;
  for (const std::size_t column : sure) sure_numbers.push_back(std::to_string(column + 1));
  Words all_numbers = sure_numbers;
  for (const std::size_t column : doubtful) {
    names.push_back(table.names()[column]);
    all_numbers.push_back(std::to_string(column + 1));
  }
  const Message which = table.layout().has_header ? as_message("\"" + listed(names) + "\"")
                                                  : message("doubt.first_column");
  throw Doubt(
      table.file(), message("doubt.id", which),
      {{message("doubt.is_id"), "id", joined(all_numbers, ",")},
       {message("doubt.is_input"), "id", sure.empty() ? "none" : joined(sure_numbers, ",")}});
}

/// A name or a remark differs in every row, and so can teach nothing about another.
bool repeats_values(const DataTable& table, std::size_t column) {
  return table.rows() <= 2 || Classes(table, column).size() < table.rows();
}

/// The value of --inputs that would add these columns.
std::string inputs_with(const Columns& more, Columns inputs, const DataTable& table) {
  inputs.insert(inputs.end(), more.begin(), more.end());
  std::sort(inputs.begin(), inputs.end());
  Words names;
  Words ranges;
  for (std::size_t first = 0, end = 0; first < inputs.size(); first = end) {
    do {
      names.push_back(table.names()[inputs[end++]]);
    } while (end < inputs.size() && inputs[end] == inputs[end - 1] + 1);
    ranges.push_back(std::to_string(inputs[first] + 1) +
                     (end - first > 1 ? "-" + std::to_string(inputs[end - 1] + 1) : ""));
  }
  const std::string by_name = joined(names, ",");
  const auto is_plain = [](unsigned char byte) {
    return byte >= 0x80U || std::isalnum(byte) != 0 || byte == '_' || byte == '.' || byte == ',';
  };
  const bool is_easily_typed = by_name.size() <= 100 && split(by_name, ",") == names &&
                               std::all_of(by_name.begin(), by_name.end(), is_plain);
  return is_easily_typed ? by_name : joined(ranges, ",");
}

/// Every other column of numbers. Where there is none, the columns of text whose values repeat.
Columns usual_inputs(const Fields& data, const DataTable& table, const Columns& outputs,
                     const Columns& ids) {
  Columns numbers;
  Columns texts;
  for (const std::size_t column : all_columns(table)) {
    if (has(outputs, column) || has(ids, column)) continue;
    if (table.holds(column) == Holds::numbers) numbers.push_back(column);
    if (table.holds(column) == Holds::text) texts.push_back(column);
  }
  const Columns doubtful = with_id_verdict(IsId::perhaps, numbers, table);
  if (!doubtful.empty() && !data.optional("id") && numbers.size() > doubtful.size())
    doubt_ids(doubtful, ids, table);
  if (!numbers.empty()) return numbers;
  std::erase_if(texts, [&](std::size_t column) { return !repeats_values(table, column); });
  return texts;
}

/// A column of text gives a 0/1 input for each of its values, in alphabetical order.
void add_inputs(const DataTable& table, std::size_t column, TableUse& use, Lesson& lesson) {
  const std::string& name = table.names()[column];
  if (table.holds(column) != Holds::text) {
    use.inputs.push_back({column});
    lesson.inputs.push_back(name);
    return;
  }
  for (const std::string& value : Classes(table, column).sorted_names()) {
    use.inputs.push_back({column, value});
    lesson.inputs.push_back(shortened(name, limits::name_width / 2) + "=" +
                            shortened(value, limits::name_width / 2 - 1));
  }
}

void note_left_out(const DataTable& table, const Columns& inputs, const Columns& ids,
                   TableUse& use) {
  Columns usable;
  for (const std::size_t column : all_columns(table)) {
    const Holds holds = table.holds(column);
    const bool is_blank = holds == Holds::nothing && table.layout().names[column].empty();
    if (is_blank || has(inputs, column) || has(use.outputs, column)) continue;
    Words& names = has(ids, column)          ? use.left_out.ids
                   : holds == Holds::text    ? use.left_out.text
                   : holds == Holds::nothing ? use.left_out.empty
                                             : use.left_out.numbers;
    names.push_back(table.names()[column]);
    if (&names == &use.left_out.text && repeats_values(table, column)) usable.push_back(column);
  }
  if (!usable.empty()) use.left_out.with_text = inputs_with(usable, inputs, table);
}

}  // namespace

TableUse choose_columns(const Fields& fields, const Fields& data, const DataTable& table,
                        Lesson& lesson) {
  TableUse use{table.names(), table.layout().has_header};
  for (const std::size_t column : all_columns(table))
    use.spellings.push_back(table.spelling(column).example());
  if (names_the_columns(fields, table)) {
    lesson.inputs = fields.required("inputs").names(limits::columns);
    lesson.outputs = fields.required("outputs").names(limits::columns);
    for (const std::size_t column : all_columns(table)) {
      if (column < lesson.inputs.size()) use.inputs.push_back({column});
      if (column >= lesson.inputs.size()) use.outputs.push_back(column);
    }
    return use;
  }

  const auto given_outputs = fields.optional("outputs");
  const auto given_inputs = fields.optional("inputs");
  const Columns ids = id_columns(data, table);
  use.outputs =
      given_outputs ? chosen_columns(*given_outputs, table) : Columns{table.names().size() - 1};
  const Columns inputs = given_inputs ? chosen_columns(*given_inputs, table)
                                      : usual_inputs(data, table, use.outputs, ids);
  if (inputs.empty()) throw Error(table.file(), message("table.no_inputs", listed(table.names())));
  Words input_columns;
  for (const std::size_t column : inputs) {
    if (has(use.outputs, column))
      throw Error(table.file(), message("table.input_is_target", table.names()[column]));
    input_columns.push_back(table.names()[column]);
    add_inputs(table, column, use, lesson);
  }
  for (const std::size_t column : use.outputs) lesson.outputs.push_back(table.names()[column]);
  note_left_out(table, inputs, ids, use);
  fields.object()
      .json()
      .set("inputs", Json::strings(input_columns))
      .set("outputs", Json::strings(lesson.outputs));
  return use;
}

}  // namespace perceptrace
