// A lesson's rows, as its models meet them.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "lesson/scaling.hpp"
#include "lesson/table_use.hpp"
#include "model/neuron.hpp"

namespace perceptrace {

struct Dataset {
  Matrix x;                          // after any scaling, and as features where there are any
  std::optional<Matrix> plain_x;     // before the features
  Matrix targets;                    // restated in the lesson's labels, where they are labels
  bool labelled = false;             // whether every target is a label, or a class's number
  std::vector<std::int8_t> classes;  // the targets again, where each row fires or rests
  /// Where known. Of two, the first rests and the second fires. More go by their numbers, from 0.
  std::vector<std::string> class_names;
  std::optional<Scaling> scaling;
  std::optional<TableUse> table;
  /// Where some rows were held out: the place of each of these among them all.
  std::vector<std::uint32_t> origins;

  std::size_t rows() const { return x.rows(); }
  /// What people call a row: its number from 1, counting any that were left out or held out.
  std::size_t number_of(std::size_t row) const {
    if (table) return table->places[row].row;
    return (origins.empty() ? row : origins[row]) + 1;
  }
  /// The row that had this place before any were held out, if it is here.
  std::optional<std::size_t> row_from(std::size_t origin) const {
    if (origins.empty()) return origin < rows() ? std::optional(origin) : std::nullopt;
    const auto found = std::lower_bound(origins.begin(), origins.end(), origin);
    if (found == origins.end() || *found != origin) return std::nullopt;
    return found - origins.begin();
  }
  /// Of the numbers in use, however a file spelt them.
  std::uint64_t checksum() const { return mix(x.fingerprint(), targets.fingerprint()); }

  bool has_many_classes() const { return class_names.size() > 2; }
  std::size_t class_count() const { return std::max<std::size_t>(class_names.size(), 2); }
  /// From a target to its class's number, and back.
  std::size_t class_in(const Decimal& target) const {
    if (has_many_classes()) return static_cast<std::size_t>(target.units());
    return target.sign() > 0 ? 1 : 0;
  }
  int target_for(std::size_t number, Labels labels) const {
    return number == 0 && !has_many_classes() ? labels.rest : static_cast<int>(number);
  }
  std::size_t class_of(std::size_t row) const { return class_in(targets.at(row, 0)); }
};

}  // namespace perceptrace
