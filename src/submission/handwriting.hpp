// Numbers as students write them: - 0.5, (0.5), 0,5 and 1/2, or several in one cell.
#pragma once

#include <optional>

#include "message/text.hpp"
#include "number/decimal.hpp"

namespace perceptrace {

class Handwriting {
 public:
  /// Learns from all the cells of a table what its commas and brackets mean.
  explicit Handwriting(const std::vector<Words>& lines);

  std::optional<Decimal> number(std::string_view cell) const;
  /// From a cell like "(3, 3)" or "[0.1 0.2]". None unless they are that many.
  std::vector<Decimal> numbers(std::string_view cell, std::size_t least, std::size_t most) const;
  /// Whether it has numbers such as (0.5). A spreadsheet that shows those has a dash for 0.
  bool is_an_accountants() const { return has_brackets_ && brackets_negate_; }

 private:
  std::optional<Decimal> unsigned_number(std::string_view text) const;

  bool has_point_ = false;
  bool has_comma_ = false;
  bool has_brackets_ = false;
  bool brackets_negate_ = true;
};

/// A mark for "as above", such as 〃.
bool is_ditto(std::string_view cell);
/// A mark for "nothing here" or "no change", such as a dash.
bool is_no_change(std::string_view cell);
/// Whether it is a number or a list of them in anybody's hand, as far as a glance can tell.
bool looks_numeric(std::string_view cell);
std::size_t count_numeric(const Words& cells);
/// The whole numbers that stand in a text, such as the 3 in "x₃".
std::vector<std::size_t> counts_in(std::string_view text);
/// With plain digits for lowered and full-width ones.
std::string with_plain_digits(std::string_view text);

}  // namespace perceptrace
