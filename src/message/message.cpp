#include "message/message.hpp"

#include <algorithm>
#include <numeric>

#include "message/doubt.hpp"
#include "message/text.hpp"
#include "number/numbers.hpp"

namespace perceptrace {
namespace {

/// How many letters must be added, dropped, changed or swapped to turn one word into the other.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before = last;
    last = row;
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string shown(const Decimal& number) {
  std::string text;
  append_shown(text, number);
  return text;
}

Message problem_of(const std::exception& failure) {
  if (const auto* doubt = dynamic_cast<const Doubt*>(&failure)) {
    Message problem = doubt->problem();
    for (const auto& [meaning, option, value] : doubt->readings)
      problem = message("term.sentences", problem, message("doubt.give", meaning, option, value));
    return problem;
  }
  if (const auto* error = dynamic_cast<const Error*>(&failure)) return error->problem();
  if (dynamic_cast<const DoubleOverflow*>(&failure) != nullptr)
    return message("lesson.double_overflow");
  if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr) return message("error.memory");
  return message("error.internal", failure.what());
}

Message suggestion(std::string_view word, const std::vector<std::string>& choices) {
  constexpr std::size_t compared = 60;
  const std::string typed = folded(word.substr(0, compared));
  const std::string* nearest = nullptr;
  std::size_t fewest = std::max<std::size_t>(typed.size() / 3, 1) + 1;
  for (const std::string& choice : choices) {
    const std::string known = folded(choice.substr(0, compared));
    const bool holds = std::min(typed.size(), known.size()) >= 4 &&
                       (typed.find(known) != std::string::npos || known.starts_with(typed));
    const std::size_t edits = std::min(edits_between(typed, known), holds ? 2 : compared);
    if (edits < fewest) {
      fewest = edits;
      nearest = &choice;
    }
  }
  if (nearest != nullptr) return message("error.did_you_mean", *nearest);
  return message("error.choices", listed(choices, 40));
}

}  // namespace perceptrace
