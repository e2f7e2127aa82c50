#include "lesson/new_rows.hpp"

#include <numeric>

#include "lesson/classes.hpp"
#include "lesson/table_rows.hpp"

namespace perceptrace {
namespace {

using Columns = std::vector<std::size_t>;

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
  TableUse use{lesson.plain_inputs(), true};
  for (std::size_t i = 0; i < lesson.plain_inputs().size(); ++i) use.inputs.push_back({i});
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
      headings.push_back(source.value ? use.columns[source.column] : lesson.plain_inputs()[i]);
  }
  return headings;
}

/// By name where both tables have names. Else by place: as in the run's table, or inputs first.
void match_columns(const Lesson& lesson, const TableUse& use, const DataTable& table,
                   NewRows& found) {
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
std::vector<Source> carry_over(const TableUse& use, const NewRows& found, DataTable& table) {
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
                 const std::vector<Source>& sources, NewRows& found) {
  std::map<std::size_t, bool> is_known;
  for (const Source& source : sources) {
    const Decimal input = input_in(table, row, cells[source.column], source);
    if (source.value) is_known[source.column] |= input == 1;
    found.x.append(input);
  }
  for (const auto& [column, known] : is_known) {
    if (!known) found.unseen.insert(table.names()[column] + "=" + shortened(cells[column]));
  }
}

class TargetReader {
 public:
  TargetReader(const Lesson& lesson, const DataTable& table) : data_(lesson.data), table_(table) {
    const auto know = [&](const Words& spellings, std::size_t number) {
      for (const std::string& spelling : spellings)
        targets_.emplace(class_key(spelling), data_.target_for(number, lesson.labels));
    };
    const Words& own = data_.table ? data_.table->classes : data_.class_names;
    for (const Words* names : {&own, &data_.class_names}) {
      for (std::size_t number = 0; number < names->size(); ++number)
        know({(*names)[number]}, number);
    }
    if (data_.table && data_.table->against_rest) any_other_ = lesson.labels.rest;
    // Rows that were written out have numbers for their targets. Yes and no go by many names.
    const bool is_yes_or_no = own.size() == 2 && kind_of(own[1]) == CellKind::truth;
    if (data_.table && !own.empty() && !is_yes_or_no) return;
    for (std::size_t number = 0; data_.has_many_classes() && number < own.size(); ++number)
      know({std::to_string(number)}, number);
    if (data_.has_many_classes()) return;
    const Words yes = {"1", "true", "yes", "y"};
    const std::size_t of_yes = is_yes_or_no && !has(yes, class_key(own[1])) ? 0 : 1;
    know(yes, of_yes);
    know({"0", "-1", "false", "no", "n"}, 1 - of_yes);
  }

  std::optional<Decimal> read(std::size_t row, std::size_t column, const Cell& cell) const {
    if (cell.kind == CellKind::missing) return std::nullopt;
    if (!data_.labelled) return table_.number(row, column, cell);
    const auto known = targets_.find(class_key(cell));
    return known != targets_.end() ? known->second : any_other_;
  }

 private:
  const Dataset& data_;
  const DataTable& table_;
  std::map<std::string, int> targets_;  // by the key of a class
  std::optional<Decimal> any_other_;
};

}  // namespace

NewRows read_new_rows(const Lesson& lesson, DataTable& table, bool skip_missing) {
  NewRows found{.x = Matrix(lesson.plain_inputs().size(), table.rows())};
  const TableUse use = use_of(lesson);
  match_columns(lesson, use, table, found);
  const std::vector<Source> sources = carry_over(use, found, table);
  found.left_out.title_rows = table.layout().title_rows;
  found.left_out.footer_rows = table.footer_rows();

  const TargetReader target_reader(lesson, table);
  Row cells;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    table.read(row, cells);
    if (lacks_a_value(table, row, cells, found.input_columns, skip_missing)) {
      ++found.left_out.incomplete_rows;
      continue;
    }
    found.rows.push_back(row);
    read_inputs(table, row, cells, sources, found);
    std::vector<Decimal> target;
    for (const std::size_t column : found.target_columns) {
      if (const auto value = target_reader.read(row, column, cells[column]))
        target.push_back(*value);
    }
    const bool is_whole = !target.empty() && target.size() == lesson.outputs.size();
    found.targets.push_back(is_whole ? std::optional(target) : std::nullopt);
  }
  return found;
}

}  // namespace perceptrace
