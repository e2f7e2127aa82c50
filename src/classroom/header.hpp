// Which column of a student's table holds which cell, under the many names that books give them.
#pragma once

#include "classroom/exercise.hpp"
#include "json/field.hpp"
#include "table/table.hpp"

namespace perceptrace {

class Header {
 public:
  Header(const DataTable& table, const Exercise& exercise);

  const std::optional<std::size_t>& column(std::size_t cell) const { return columns_[cell]; }
  /// In lower case and without spaces, as `find` wants it.
  std::string name(std::size_t cell) const { return columns_[cell] ? names_[*columns_[cell]] : ""; }
  /// Whether the last cell is written as a threshold, which is minus the bias.
  bool has_threshold() const;
  /// The column with the first of these names that is there. Of two columns with one name, the
  /// later has the value after the step.
  std::optional<std::size_t> find(const Words& wanted) const;

 private:
  void name_by_place();
  void set_aside_given_columns();

  const Exercise& exercise_;
  Words names_;
  std::vector<std::optional<std::size_t>> columns_;
};

/// Finds the header by its usual names.
Layout layout_of_steps(const Sheet& sheet, const std::string& file, const Exercise& exercise);

/// Which cells these names mean: any usual name of a column, or "weights" for all the w's.
std::vector<bool> cells_named(const Words& names, const Exercise& exercise);

}  // namespace perceptrace
