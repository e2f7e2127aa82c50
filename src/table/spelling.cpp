#include "table/spelling.hpp"

namespace perceptrace {
namespace {

std::size_t points(const Tally& tally) { return tally[CellKind::point]; }
std::size_t commas(const Tally& tally) {
  return tally[CellKind::comma] + tally[CellKind::grouped_comma];
}

}  // namespace

Tally& Tally::operator+=(const Tally& more) {
  for (std::size_t kind = 0; kind < cell_kinds; ++kind) by_kind[kind] += more.by_kind[kind];
  percentages += more.percentages;
  return *this;
}

Spelling::Spelling(const Tally& own, const Tally& file, char separator, std::string_view example) {
  Tally trained;
  trained.add({example, kind_of(example)});
  if (!example.empty() || own.percentages > 0)
    in_percent_ = (example.empty() ? own : trained).percentages > 0;
  Tally others = file;
  others += trained;

  const bool is_own = points(own) + commas(own) > 0;
  const Tally& witness = is_own ? own : others;
  shows_its_mark_ = points(witness) + commas(witness) + own[CellKind::maybe_point] > 0;
  if (points(witness) > 0 && commas(witness) > 0) {
    if (is_own) {
      decimal_mark_ = commas(own) > points(own) ? ',' : '.';
      doubt(decimal_mark_ == ',' ? CellKind::point : CellKind::comma);
    } else {
      doubt(CellKind::maybe_comma);
      if (commas(trained) > 0) doubt(CellKind::maybe_point);
    }
  } else if (commas(witness) > 0) {
    decimal_mark_ = ',';
    if (others[CellKind::grouped_comma] == 0) doubt(CellKind::maybe_point);
  } else if (points(witness) == 0) {
    doubt(CellKind::maybe_comma);
    if (separator == ';') doubt(CellKind::maybe_point);  // These go with points between thousands.
  }
}

std::string Spelling::example() const {
  const std::string number = !shows_its_mark_                ? "1"
                             : decimal_mark_ == '.'          ? "1.5"
                             : doubts(CellKind::maybe_point) ? "1,5"
                                                             : "1.234,5";
  return in_percent_.value_or(false) ? number + "%" : number;
}

}  // namespace perceptrace
