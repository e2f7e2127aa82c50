#include "lesson/held_out.hpp"

#include <numeric>

#include "lesson/new_rows.hpp"
#include "lesson/read_data.hpp"
#include "message/limits.hpp"
#include "number/random.hpp"

namespace perceptrace {
namespace {

using Places = std::vector<std::uint32_t>;

template <class Index>
std::vector<Index> first_indices(std::size_t count) {
  std::vector<Index> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// The very rows that scikit-learn's train_test_split takes, from the same random stream.
Places drawn_share(const Field& field, std::size_t rows, Random& random) {
  const Decimal share = field.number();
  if (share <= 0 || share >= 1) field.wanted(message("field.test_share"));
  const Decimal whole = whole_quotient(share * rows, 1);
  Places drawn = first_indices<std::uint32_t>(rows);
  random.shuffle(drawn);
  drawn.resize(static_cast<std::size_t>(whole.units()) + (whole == share * rows ? 0 : 1));
  return drawn;
}

Places numbered_rows(const Field& list, std::size_t rows) {
  Places chosen;
  for (const Field& number : list.items(1))
    chosen.push_back(
        static_cast<std::uint32_t>(number.whole(1, static_cast<std::int64_t>(rows)) - 1));
  return chosen;
}

/// A value of a column of text gives no input unless a row that is learned from has it.
std::vector<std::size_t> keep_seen_inputs(const Places& learned, Lesson& lesson) {
  Dataset& data = lesson.data;
  if (!data.table) return first_indices<std::size_t>(lesson.inputs.size());
  const Words names = std::exchange(lesson.inputs, {});
  const std::vector<Source> sources = std::exchange(data.table->inputs, {});
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto has_it = [&](std::uint32_t row) { return data.x.at(row, i) != 0; };
    if (sources[i].value && std::none_of(learned.begin(), learned.end(), has_it)) {
      data.table->unseen.push_back(names[i]);
      continue;
    }
    kept.push_back(i);
    lesson.inputs.push_back(names[i]);
    data.table->inputs.push_back(sources[i]);
  }
  return kept;
}

Dataset part_of(const Dataset& all, const Places& rows, const std::vector<std::size_t>& inputs) {
  Dataset part{.x = all.x.part(rows, inputs),
               .targets = all.targets.part(rows, first_indices<std::size_t>(all.targets.columns())),
               .labelled = all.labelled,
               .class_names = all.class_names,
               .table = all.table,
               .origins = rows};
  if (all.table) part.table->places.clear();
  for (const std::uint32_t row : rows) {
    if (!all.classes.empty()) part.classes.push_back(all.classes[row]);
    if (all.table) part.table->places.push_back(all.table->places[row]);
  }
  return part;
}

void split_off(const Places& chosen, const Field& field, Lesson& lesson) {
  std::vector<bool> is_held(lesson.data.rows());
  for (const std::uint32_t row : chosen) is_held[row] = true;
  Places held;
  Places learned;
  for (std::uint32_t row = 0; row < is_held.size(); ++row)
    (is_held[row] ? held : learned).push_back(row);
  if (learned.empty()) field.fail(message("lesson.nothing_to_learn", held.size()));
  const std::vector<std::size_t> inputs = keep_seen_inputs(learned, lesson);
  lesson.test = part_of(lesson.data, held, inputs);
  lesson.data = part_of(lesson.data, learned, inputs);
}

Dataset like(const Dataset& own, Matrix x) {
  return {.x = std::move(x),
          .targets = Matrix(own.targets.columns()),
          .labelled = own.labelled,
          .class_names = own.class_names};
}

Dataset written_test(const Field& list, const Lesson& lesson) {
  const Dataset& own = lesson.data;
  const Rows rows = read_written_rows(list, lesson.inputs, lesson.outputs);
  Dataset test = like(own, rows.x);
  for (std::size_t row = 0; row < test.rows(); ++row) {
    for (const Decimal& target : rows.targets.row(row)) {
      const bool is_known = target.places() == 0 && target < own.class_count() &&
                            target >= (own.has_many_classes() ? 0 : -1);
      if (own.labelled && !is_known)
        list.item(row).fail(message("lesson.not_a_class", row + 1, target, own.class_count() - 1));
      test.targets.append(own.labelled ? own.target_for(own.class_in(target), lesson.labels)
                                       : target);
    }
  }
  return test;
}

Dataset test_of_file(const std::string& file, const Fields& data, const OpenTable& open,
                     const Lesson& lesson) {
  const bool has_table = lesson.data.table.has_value();
  const bool skip_missing = has_table && data.required("skip_missing").boolean();
  DataTable table = DataTable::of(
      open(file, has_table ? folded(data.required("encoding").text()) : "utf-8"), file);
  NewRows found = read_new_rows(lesson, table, skip_missing);
  if (found.target_columns.empty())
    throw Error(file, message("table.test_without_target", listed(lesson.outputs)));

  Dataset test = like(lesson.data, {});
  TableUse& use = test.table.emplace(
      TableUse{.unseen = {found.unseen.begin(), found.unseen.end()}, .left_out = found.left_out});
  Places scored;
  Row cells;
  for (std::uint32_t i = 0; i < found.rows.size(); ++i) {
    const std::size_t row = found.rows[i];
    if (!found.targets[i]) {
      table.read(row, cells);
      if (!lacks_a_value(table, row, cells, found.target_columns, skip_missing)) {
        table.fail(row, found.target_columns[0],
                   message("table.test_class", shortened(cells[found.target_columns[0]]),
                           listed(lesson.data.class_names)));
      }
      ++use.left_out.incomplete_rows;
      continue;
    }
    scored.push_back(i);
    for (const Decimal& target : *found.targets[i]) test.targets.append(target);
    use.places.push_back(
        {static_cast<std::uint32_t>(row + 1), static_cast<std::uint32_t>(table.line(row))});
  }
  if (scored.empty()) throw Error(file, message("table.no_rows"));
  test.x = found.x.part(scored, first_indices<std::size_t>(found.x.columns()));
  return test;
}

}  // namespace

void hold_out(const Field& test, const Fields& data, const OpenTable& open, Random& random,
              Lesson& lesson) {
  const Words sources = {"share", "rows", "file"};
  const Fields fields(test, sources);
  const auto is_given = [&](const std::string& key) { return fields.optional(key).has_value(); };
  if (std::count_if(sources.begin(), sources.end(), is_given) != 1)
    test.fail(message("lesson.one_source", listed(sources)));
  if (lesson.outputs.empty()) test.fail(message("lesson.nothing_to_test"));

  if (const auto share = fields.optional("share")) {
    split_off(drawn_share(*share, lesson.data.rows(), random), *share, lesson);
  } else if (const auto file = fields.optional("file")) {
    lesson.test = test_of_file(file->text(), data, open, lesson);
  } else if (const Field rows = fields.required("rows"); rows.items(1)[0].is(Json::Type::list)) {
    lesson.test = written_test(rows, lesson);
  } else {
    split_off(numbered_rows(rows, lesson.data.rows()), rows, lesson);
  }
}

}  // namespace perceptrace
