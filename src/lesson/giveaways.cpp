#include "lesson/giveaways.hpp"

#include <map>

namespace perceptrace {
namespace {

/// Whether the inputs from `first` up to `end`, which come from one column, restate the target.
bool restates_target(const Dataset& data, std::size_t first, std::size_t end) {
  const auto value_in = [&](std::size_t row) {
    std::size_t input = first;  // Of a column of text, just one input is 1.
    while (input + 1 < end && data.x.at(row, input) == 0) ++input;
    return std::pair(input, data.x.at(row, input));
  };
  std::map<Decimal, std::pair<std::size_t, Decimal>> value_for;
  std::map<std::pair<std::size_t, Decimal>, Decimal> target_for;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    const auto value = value_in(row);
    const Decimal target = data.targets.at(row, 0);
    const bool fits = data.labelled ? value_for.emplace(target, value).first->second == value &&
                                          target_for.emplace(value, target).first->second == target
                                    : value.second == target;
    if (!fits) return false;
  }
  // In a truth table, or among a handful of rows, it is no surprise.
  constexpr std::size_t rows_a_class = 3;
  return value_for.size() != 1 && data.rows() >= rows_a_class * data.class_count();
}

}  // namespace

Words giveaways(const Dataset& data) {
  Words found;
  const std::vector<Source>& sources = data.table->inputs;
  if (data.targets.columns() != 1) return found;
  for (std::size_t first = 0, end = 0; first < sources.size(); first = end) {
    while (end < sources.size() && sources[end].column == sources[first].column) ++end;
    if (restates_target(data, first, end))
      found.push_back(data.table->columns[sources[first].column]);
  }
  return found;
}

}  // namespace perceptrace
