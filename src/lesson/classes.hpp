// The classes that a table's column holds.
#pragma once

#include <algorithm>
#include <map>

#include "json/field.hpp"
#include "message/limits.hpp"
#include "message/text.hpp"
#include "table/table.hpp"

namespace perceptrace {

/// A class or a column may be named by text, a number, or true or false.
inline std::string word_of(const Field& field) {
  return field.is(Json::Type::string) || field.json().text.empty() ? field.text()
                                                                   : field.json().text;
}

/// The same for every spelling of one class: 1 and 1.0, or Yes and yes.
inline std::string class_key(std::string_view cell) {
  const CellKind kind = kind_of(cell);
  if (kind <= CellKind::truth) return folded(cell);
  const Literal number =
      read_cell(cell, kind == CellKind::comma || kind == CellKind::maybe_comma ? ',' : '.');
  return number ? number.value.str() : folded(cell);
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
    for (std::size_t row = 0; row < table.rows(); ++row) {
      const std::string_view cell = table.cell(row, column);
      auto known = by_spelling.find(cell);
      if (known == by_spelling.end()) known = by_spelling.emplace(cell, admit(cell, row)).first;
      of_row_[row] = known->second;
      if (known->second != none) ++all_[known->second].rows;
    }
  }

  std::size_t size() const { return all_.size(); }
  std::size_t of_row(std::size_t row) const { return of_row_[row]; }
  const std::string& name(std::size_t index) const { return all_[index].name; }
  const std::vector<Class>& all() const { return all_; }

  Words sorted_names() const {
    Words names;
    for (const auto& [key, index] : by_key_) names.push_back(name(index));
    return names;
  }
  /// Whether they are words or whole numbers. 0.1 and 0.9 are quantities.
  bool are_codes() const {
    return std::all_of(all_.begin(), all_.end(), [](const Class& each) {
      return read_literal(each.name).value.places() == 0;
    });
  }

  /// The index of each, in order.
  std::vector<std::size_t> in_order() const {
    std::vector<std::size_t> order;
    std::map<Decimal, std::size_t> by_value;
    for (const auto& [key, index] : by_key_) {
      order.push_back(index);
      if (const Literal number = read_literal(key)) by_value.emplace(number.value, index);
    }
    if (by_value.size() < size()) return order;
    order.clear();
    for (const auto& [value, index] : by_value) order.push_back(index);
    return order;
  }

  std::optional<std::size_t> find(std::string_view name) const {
    const auto found = by_key_.find(class_key(name));
    return found != by_key_.end() ? std::optional(found->second) : std::nullopt;
  }

  std::size_t named(const Field& field) const {
    if (const auto found = find(word_of(field))) return *found;
    Words names;
    for (const Class& each : all_) names.push_back(each.name);
    field.fail(message("table.no_class", table_.names()[column_], shortened(word_of(field)),
                       suggestion(word_of(field), names)));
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
      all_.push_back(
          {is_number ? entry->first : shortened(composed(cell), limits::name_width), row});
    return entry->second;
  }

  const DataTable& table_;
  std::size_t column_;
  std::vector<Class> all_;
  std::map<std::string, std::size_t> by_key_;
  std::vector<std::size_t> of_row_;
};

}  // namespace perceptrace
