#include "lesson/class_targets.hpp"

#include "message/doubt.hpp"

namespace perceptrace {
namespace {

/// More whole numbers than this are taken for quantities, such as ages, unless a count is given.
constexpr std::size_t most_numbered_classes = 20;

/// One class fires. The one that is named rests, or else all the others do.
ClassTargets two_sides(const Fields& data, const Classes& classes) {
  const auto positive = data.optional("positive");
  const auto negative = data.optional("negative");
  if (classes.size() == 1 || (classes.size() > 2 && !positive)) classes.refuse_count();
  const std::size_t firing = positive   ? classes.named(*positive)
                             : negative ? 1 - classes.named(*negative)
                                        : classes.in_order().back();
  std::optional<std::size_t> resting;
  if (classes.size() == 2) resting = 1 - firing;
  if (negative) resting = classes.named(*negative);
  if (resting == firing) negative->fail(message("table.same_class"));

  const std::string& fires = classes.name(firing);
  ClassTargets sides{std::vector<std::optional<int>>(classes.size()),
                     {resting ? classes.name(*resting) : "not " + fires, fires}};
  for (std::size_t index = 0; index < classes.size(); ++index) {
    if (index == firing) sides.targets[index] = 1;
    if (index == firing || (resting && index != resting)) continue;
    sides.targets[index] = sides.names == Words{"-1", "1"} ? -1 : 0;
    if (!resting) sides.resting_classes.push_back(classes.name(index));
  }
  return sides;
}

/// A slip of the finger makes a class of one row. That is so likely that it must be asked about.
void question_lone_rows(const DataTable& table, std::size_t column, const Classes& classes) {
  Words common;
  for (const Classes::Class& each : classes.all()) {
    if (each.rows > 1) common.push_back(each.name);
  }
  constexpr std::size_t most_in_an_example = 10;  // A book may give each class just one row.
  if (common.empty() && classes.size() <= most_in_an_example) return;
  for (const Classes::Class& each : classes.all()) {
    if (each.rows > 1) continue;
    if (common.empty()) table.fail(0, column, message("table.all_different"));
    throw Doubt(table.place(each.first_row, column),
                message("doubt.lone_class", shortened(each.name), listed(common)),
                {{message("doubt.is_class"), "classes", std::to_string(classes.size())}});
  }
}

/// In the order in which the lesson names them, if it names these very classes.
std::vector<std::size_t> class_order(const std::optional<Field>& named, const Classes& classes) {
  std::vector<std::size_t> order;
  for (const Field& name : named ? named->items() : std::vector<Field>()) {
    const auto index = classes.find(name.name());
    if (index && std::count(order.begin(), order.end(), *index) == 0) order.push_back(*index);
  }
  return order.size() == classes.size() ? order : classes.in_order();
}

}  // namespace

ClassTargets class_targets(const Fields& fields, const Fields& data, const DataTable& table,
                           std::size_t column, const Classes& classes, Targets wanted) {
  const auto named = fields.optional("classes");
  const auto count = data.optional("classes");
  if (count && count->whole(2, limits::classes) != static_cast<std::int64_t>(classes.size()))
    count->fail(message("table.other_count", classes.size(), listed(classes.sorted_names())));
  const bool is_confirmed = count || (named && named->items().size() == classes.size());
  const bool has_sides = data.optional("positive") || data.optional("negative");
  const bool are_quantities =
      table.holds(column) == DataTable::Holds::numbers &&
      (!classes.are_codes() || classes.size() == 1 ||
       classes.size() > (wanted == Targets::any_numbers ? 2 : most_numbered_classes));

  if (classes.size() == 0 || wanted == Targets::none) return {};
  if (wanted >= Targets::classes_or_numbers && are_quantities && !data.optional("positive") &&
      !count)
    return {};
  if (classes.size() <= 2 || has_sides || wanted == Targets::two_classes)
    return two_sides(data, classes);
  if ((are_quantities && !is_confirmed) || classes.size() > limits::classes) {
    table.fail(0, column,
               message(are_quantities ? "table.quantities" : "table.too_many_classes",
                       classes.size(), limits::classes));
  }
  if (!is_confirmed) question_lone_rows(table, column, classes);

  ClassTargets many{std::vector<std::optional<int>>(classes.size())};
  for (const std::size_t index : class_order(named, classes)) {
    many.targets[index] = static_cast<int>(many.names.size());
    many.names.push_back(classes.name(index));
  }
  return many;
}

}  // namespace perceptrace
