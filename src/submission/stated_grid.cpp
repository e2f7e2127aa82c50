// Reads statements, as a student writes them or a program prints them: "z = 0.1 + 0.2 = 0.3, y: 1".
#include <algorithm>

#include "submission/collector.hpp"
#include "submission/handwriting.hpp"

namespace perceptrace {
namespace {

struct Stated {
  std::string name;
  std::string value;
  bool adds = false;  // as += does
};

bool is_operator(const std::string& word) {
  return has({"+", "-", "−", "*", "×", "·", "/", "^"}, word);
}

/// A line is cut at each =. A part opens with the value of the name before it, or with an
/// expression for that, and may end in the next name.
class LineReader {
 public:
  explicit LineReader(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  std::vector<Stated> read(Words words) {
    // As print("epoch", 1, "z", 0) has it.
    const bool is_bare = words.size() > 4 && is_label(words[0]) && !has(words, "=");
    for (std::size_t i = words.size(); is_bare && i-- > 1;) {
      if (is_number(words[i]) && !is_number(words[i - 1]))
        words.insert(words.begin() + static_cast<std::ptrdiff_t>(i), "=");
    }
    for (auto first = words.begin(); first != words.end();) {
      const auto sign = std::find(first, words.end(), "=");
      read_part({first, sign}, sign != words.end());
      first = sign == words.end() ? sign : sign + 1;
    }
    return std::move(stated_);
  }

 private:
  void read_part(Words part, bool has_sign) {
    const bool adds = has_sign && part.size() > 1 && part.back() == "+";
    if (adds) part.pop_back();
    const bool has_value =
        !part.empty() && (is_number(part[0]) || is_operator(part[0]) || is_no_change(part[0]));
    const std::optional<std::string> next = has_sign ? take_name(part, has_value) : std::nullopt;
    if (has_value && !awaiting_.name.empty()) take_value(part);
    for (std::size_t i = 0; i + 1 < part.size(); ++i) {
      if (is_label(part[i]) && looks_numeric(part[i + 1]))
        stated_.push_back({part[i], part[i + 1]});
    }
    if (next) awaiting_ = {*next, "", adds};
  }

  /// Removes it from the end of the part. Nothing where the part only carries on an equation, and
  /// an empty name for one that means nothing here.
  std::optional<std::string> take_name(Words& part, bool has_value) {
    if (part.empty()) return std::nullopt;
    if (part.size() > 1 && is_label(part[part.size() - 2]) && looks_numeric(part.back())) return "";
    const bool is_in_an_expression =
        part.size() > 1 && is_operator(part[part.size() - 2]) && !awaiting_.name.empty();
    if (is_number(part.back()) || is_in_an_expression) return std::nullopt;
    // "h1: z = 0.5, a = 0.6" and "q: value = 5, grad = 2"
    if (part.size() == 1 && !last_word_.empty()) subject_ = last_word_;
    last_word_ = part.back();
    const std::string own = heads_values(last_word_) ? subject_ : subject_ + "." + last_word_;
    if (!subject_.empty() && vocabulary_.is_worked(own)) return own;
    if (!has_value && vocabulary_.is_worked(awaiting_.name)) return std::nullopt;
    for (std::size_t words = std::min<std::size_t>(3, part.size()); words > 0; --words) {
      const auto first = part.end() - static_cast<std::ptrdiff_t>(words);
      std::string name = joined({first, part.end()}, " ");
      if (is_number(*first) || !vocabulary_.known_name(name)) continue;
      const bool is_a_tally =
          first != part.begin() &&
          has({"total", "sum", "mean", "average", "squared", "of"}, folded(*(first - 1)));
      part.erase(first, part.end());
      return is_a_tally && !vocabulary_.exercise.is_long() ? "" : name;
    }
    return "";
  }

  /// Several numbers in a row are a vector. After an arrow stands the new value.
  void take_value(const Words& part) {
    const auto arrow = std::find(part.rbegin(), part.rend(), "→");
    std::string value;
    auto word = arrow != part.rend() && arrow != part.rbegin() && is_number(*arrow.base())
                    ? arrow.base()
                    : part.begin();
    if (word + 1 != part.end() && is_no_change(*word) && is_number(word[1])) value = *word++;
    value += *word++;
    if (word != part.end() && is_operator(*word) && word + 1 != part.end())
      return;  // It is still to be worked out.
    for (; word != part.end() && is_number(*word) && vocabulary_.may_be_vector(awaiting_.name);
         ++word)
      value += " " + *word;
    stated_.push_back({awaiting_.name, value, awaiting_.adds});
  }

  /// Or a call that prints one, such as array([1, 2]).
  static bool is_number(const std::string& word) {
    if (word.starts_with('[')) return word.find_first_of("0123456789") != std::string::npos;
    const std::size_t open = word.find('(');
    const bool is_call = open != std::string::npos && open > 3 && word.ends_with(')') &&
                         word.find_first_of("*×+") > open;
    return looks_numeric(is_call ? word.substr(open) : word) &&
           word.find('*') == std::string::npos && word.find("×") == std::string::npos;
  }

  const Vocabulary& vocabulary_;
  std::vector<Stated> stated_;
  Stated awaiting_;  // its value
  std::string last_word_;
  std::string subject_;
};

}  // namespace

/// A step has its labels and givens, then its working, then its weights. So the next begins with a
/// line that goes back in that order, or that says something again.
Grid stated_grid(const Printout& printout, const Vocabulary& vocabulary) {
  const Exercise& exercise = vocabulary.exercise;
  const Handwriting hand({});
  Collector collector(vocabulary);
  std::size_t line = 0;
  Vocabulary::Stage reached = Vocabulary::Stage::given;
  for (const Words& words : printout.statements) {
    const std::vector<Stated> stated = LineReader(vocabulary).read(words);
    const auto starts_anew = [&](const Stated& each) {
      const Vocabulary::Stage stage = vocabulary.stage_of(each.name);
      const bool goes_back =
          stage < reached && (stage == Vocabulary::Stage::given || !exercise.is_long());
      return goes_back || (!each.adds && !collector.at(line, each.name).empty());
    };
    if (exercise.steps.size() > 1 && std::any_of(stated.begin(), stated.end(), starts_anew)) {
      ++line;
      reached = Vocabulary::Stage::given;
    }
    for (const auto& [name, value, adds] : stated) {
      const Vocabulary::Stage stage = vocabulary.stage_of(name);
      // Once the weights are new, a second loss is a check on them.
      const bool is_afterthought =
          reached == Vocabulary::Stage::weights && stage == Vocabulary::Stage::working;
      if (is_afterthought && !collector.at(line, name).empty()) continue;
      const std::optional<Decimal> more = adds ? hand.number(value) : std::nullopt;
      collector.put(
          line, name,
          more ? (*more + hand.number(collector.at(line, name)).value_or(0)).str() : value);
      reached = std::max(reached, stage);
    }
  }
  return std::move(collector.grid);
}

}  // namespace perceptrace
