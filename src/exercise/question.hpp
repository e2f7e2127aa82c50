// What a piece of homework asks for, in which symbols, and for how many marks.
#pragma once

#include <array>
#include <map>

#include "message/text.hpp"
#include "working/misconception.hpp"

namespace perceptrace {

/// Every quantity of every step; the row and the new weights at each update; the weights at the
/// end; or any weights that get the rows right.
enum class Ask { table, updates, final, design };

inline constexpr std::array ask_names = {"table", "updates", "final", "design"};
inline constexpr std::array skill_names = {"forward", "decide", "backward", "update"};

struct Question {
  Ask ask = Ask::table;
  /// The teacher's own, by the names that they stand for: "z" may be "net".
  std::map<std::string, std::string> symbols;
  std::array<double, skill_names.size()> weights = {1, 1, 1, 1};  // by skill
  Decimal out_of = 100;

  std::string symbol_for(const std::string& name) const {
    const auto found = symbols.find(name);
    return found != symbols.end() ? found->second : name;
  }
};

/// The values of --ask, --symbols, --skills and --out-of, by those names. Any may be left out.
using QuestionOptions = std::map<std::string, std::string>;

Question read_question(const QuestionOptions& options);

}  // namespace perceptrace
