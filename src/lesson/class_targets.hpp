// Decides what target each class of a table's column stands for.
#pragma once

#include "lesson/classes.hpp"
#include "lesson/keys.hpp"

namespace perceptrace {

struct ClassTargets {
  /// By a class's index. With none, its rows are left out. Empty where the column holds quantities.
  std::vector<std::optional<int>> targets;
  Words names;            // by number: of two, the resting and the firing one
  Words resting_classes;  // where several rest

  bool are_quantities() const { return targets.empty(); }
};

/// `data` is the lesson's member of that name.
ClassTargets class_targets(const Fields& fields, const Fields& data, const DataTable& table,
                           std::size_t column, const Classes& classes, Targets wanted);

}  // namespace perceptrace
