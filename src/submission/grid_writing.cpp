// Reads the lines of a grid.
#include "submission/handwriting.hpp"
#include "submission/header.hpp"
#include "submission/writing.hpp"

namespace perceptrace {
namespace {

using Is = Meaning::Is;
using Tense = Name::Tense;

struct Line : WrittenStep {
  Answers before;  // these three by box
  Answers changes;
  std::vector<bool> is_as_above;
  std::size_t numbers = 0;  // cells that were read
  std::size_t words = 0;    // cells that should have been numbers
  bool opens_with_a_word = false;

  Answers& in(Tense tense) {
    return tense == Tense::after ? answers : tense == Tense::before ? before : changes;
  }
};

class GridReader {
 public:
  GridReader(const Grid& grid, const Vocabulary& vocabulary)
      : grid_(grid),
        exercise_(vocabulary.exercise),
        givens_(vocabulary.of_givens.size()),
        hand_(grid.lines),
        meanings_(meanings_of(grid.head, vocabulary)) {}

  std::vector<Writing> writings() {
    pass_over_formulas();
    dash_is_zero_ = hand_.is_an_accountants();
    std::vector<Writing> all = {read()};
    for (const auto& [has_met, other_way] :
         {std::pair(met_long_vector_, &bias_is_first_), {met_dash_, &dash_is_zero_}}) {
      if (!has_met) continue;
      *other_way = !*other_way;
      all.push_back(read());
      *other_way = !*other_way;
    }
    if (has_weights_on_the_left()) {
      for (Meaning& each : meanings_) {
        if (is_parameter(each) && each.name.tense == Tense::after) each.name.tense = Tense::before;
      }
      all.push_back(read());
    }
    return all;
  }

 private:
  bool is_parameter(const Meaning& meaning) const {
    return meaning.is == Is::box && meaning.first >= exercise_.first_parameter;
  }

  /// A column such as w·x + b may hold the line's equation, and not its value.
  void pass_over_formulas() {
    for (Meaning& each : meanings_) {
      if (each.is != Is::box || is_parameter(each) || exercise_.boxes[each.first].name != "z")
        continue;
      const auto has_formula = [&](const Words& cells) {
        return each.column < cells.size() && cells[each.column].find('x') != std::string::npos &&
               !hand_.number(cells[each.column]);
      };
      if (2 * std::count_if(grid_.lines.begin(), grid_.lines.end(), has_formula) >=
          std::ssize(grid_.lines))
        each.is = Is::nothing;
    }
  }

  /// Those are likely to be the weights that a step starts from.
  bool has_weights_on_the_left() const {
    const auto is_box = [](const Meaning& each) {
      return each.is == Is::box && each.name.tense == Tense::after;
    };
    const auto last = std::find_if(meanings_.rbegin(), meanings_.rend(), is_box);
    return last != meanings_.rend() && !is_parameter(*last) &&
           is_parameter(*std::find_if(meanings_.begin(), meanings_.end(), is_box));
  }

  Writing read() {
    Writing writing{.has_column = std::vector<bool>(exercise_.boxes.size())};
    for (const Meaning& each : meanings_) {
      for (std::size_t i = 0; each.is == Is::box && i < each.count; ++i)
        writing.has_column[each.first + i] = true;
      if (each.is != Is::box || exercise_.boxes[each.first].name != "z" || exercise_.is_long())
        continue;
      const std::string& name = each.name.plain;
      writing.is_z_signed = has(signed_z_names(), name);
      writing.may_list_sums = name.ends_with("sum") || name.ends_with("x") || name == "加权和" ||
                              (name != "z" && exercise_.examined().wording == Wording::threshold);
    }
    std::vector<Line> lines = read_lines();
    fill_in_weights(lines);
    writing.lines.assign(lines.begin(), lines.end());
    return writing;
  }

  std::vector<Line> read_lines() {
    const std::size_t most_lines = 2 * exercise_.steps.size() + 1000;
    std::vector<Line> lines;
    std::optional<std::size_t> epoch;
    for (std::size_t i = 0; i < grid_.lines.size() && lines.size() < most_lines; ++i) {
      Line line = read_line(grid_.lines[i]);
      const bool has_answers =
          has_any(line.answers) || has_any(line.before) || has_any(line.changes);
      line.is_aside =
          line.opens_with_a_word && !line.has_working(exercise_) && !has_any(line.givens);
      const bool is_note = line.is_aside ? !has_answers || line.words > 1
                                         : 2 * line.words > line.numbers ||
                                               (line.opens_with_a_word && line.numbers < 4);
      if (is_note) continue;
      epoch = line.epoch = line.epoch ? line.epoch : epoch;  // a merged cell, or a banner
      if (has_answers || line.row || has_any(line.givens)) lines.push_back(std::move(line));
    }
    return lines;
  }

  Line read_line(const Words& cells) {
    Line line;
    line.givens.resize(givens_);
    line.before = line.changes = line.answers = Answers(exercise_.boxes.size());
    line.is_as_above.resize(exercise_.boxes.size());
    for (auto first = meanings_.begin(), end = first; first != meanings_.end(); first = end) {
      end = std::find_if(first, meanings_.end(),
                         [&](const Meaning& each) { return each.column != first->column; });
      if (first->column >= cells.size() || cells[first->column].empty()) continue;
      const std::string& cell = cells[first->column];
      const std::span<const Meaning> shared(&*first, static_cast<std::size_t>(end - first));
      if (shared.size() == 1 && first->is == Is::nothing) continue;
      const bool is_read = read_cell(cell, shared, line) || read_mark(cell, shared, line);
      line.opens_with_a_word |= !is_read && line.numbers == 0;
      ++(is_read ? line.numbers : line.words);
    }
    return line;
  }

  static void put(const Meaning& meaning, std::size_t index, const Decimal& value, Line& line) {
    if (meaning.is == Is::given) line.givens[index] = value;
    if (meaning.is == Is::box)
      line.in(meaning.name.tense)[index] = meaning.is_threshold ? -value : value;
  }

  bool read_cell(const std::string& cell, std::span<const Meaning> shared, Line& line) {
    const Meaning& first = shared[0];
    if (shared.size() == 1 && first.is < Is::given) return read_label(cell, first.is, line);
    if (shared.size() == 1 && first.is_vector) return read_vector(cell, first, line);
    if (shared.size() == 1) {
      std::optional<Decimal> value = hand_.number(cell);
      if (!value) value = class_named(cell, first);
      if (value) put(first, first.first, *value, line);
      return value.has_value();
    }
    std::size_t count = 0;
    for (const Meaning& each : shared) count += each.count;
    const std::vector<Decimal> values = hand_.numbers(cell, count, count);
    auto value = values.begin();
    for (const Meaning& each : values.empty() ? shared.first(0) : shared) {
      if (each.is > Is::nothing && each.is < Is::given) read_label(value->str(), each.is, line);
      for (std::size_t i = 0; i < each.count; ++i) put(each, each.first + i, *value++, line);
    }
    return !values.empty();
  }

  /// A row may be named by its number, as in "x3", or by its inputs.
  bool read_label(const std::string& cell, Is is, Line& line) const {
    const std::size_t inputs = exercise_.lesson.inputs.size();
    const bool may_be_inputs =
        is == Is::row && inputs > 1 && cell.find_first_of(" ,;") != std::string::npos;
    if (const auto x =
            may_be_inputs ? hand_.numbers(cell, inputs, inputs + 1) : std::vector<Decimal>();
        !x.empty()) {
      // The bias's input, 1, may stand at either end.
      const bool may_be_first = x.size() > inputs && x.front() == 1;
      const bool may_be_last = x.size() > inputs && x.back() == 1;
      if (x.size() == inputs || may_be_first != may_be_last)
        std::copy_n(x.begin() + (may_be_first ? 1 : 0), inputs, line.givens.begin());
      return true;
    }
    const std::optional<Decimal> number = hand_.number(cell);
    const std::vector<std::size_t> counts = counts_in(number ? number->trimmed().str() : cell);
    constexpr std::size_t longest_label = 10;
    if (counts.size() != 1 || (!number && width(cell) > longest_label)) return false;
    (is == Is::epoch ? line.epoch : is == Is::row ? line.row : line.step) = counts[0];
    return true;
  }

  /// It may have the bias too, and a lone 0 is a vector of zeros.
  bool read_vector(const std::string& cell, const Meaning& meaning, Line& line) {
    const std::size_t end = meaning.first + meaning.count;
    const bool may_have_bias =
        is_parameter(meaning) && end < exercise_.boxes.size() && exercise_.boxes[end].at.is_bias;
    std::vector<Decimal> values =
        hand_.numbers(cell, meaning.count, meaning.count + (may_have_bias ? 1 : 0));
    if (values.empty() && cell == "0") values.resize(meaning.count);
    met_long_vector_ |= values.size() > meaning.count;
    if (values.size() > meaning.count && bias_is_first_)
      std::rotate(values.begin(), values.begin() + 1, values.end());
    for (std::size_t i = 0; i < values.size(); ++i)
      put(meaning, meaning.first + i, values[i], line);
    return !values.empty();
  }

  std::optional<Decimal> class_named(const std::string& cell, const Meaning& meaning) const {
    const bool is_class = meaning.is == Is::given ? meaning.first >= exercise_.lesson.inputs.size()
                                                  : exercise_.boxes[meaning.first].name == "y";
    const Dataset& data = exercise_.lesson.data;
    for (std::size_t number = 0; is_class && number < data.class_names.size(); ++number) {
      if (folded(data.class_names[number]) == folded(cell))
        return data.target_for(number, exercise_.lesson.labels);
    }
    return std::nullopt;
  }

  bool read_mark(const std::string& cell, std::span<const Meaning> shared, Line& line) {
    met_dash_ |= cell == "-";
    if (cell == "-" && dash_is_zero_) return read_cell("0", shared, line);
    const bool is_same = is_ditto(cell);
    if (!is_same && !is_no_change(cell)) return false;
    for (const Meaning& each : shared) {
      if (each.is != Is::box || each.name.tense == Tense::change ||
          (!is_same && !is_parameter(each)))
        continue;
      for (std::size_t i = 0; i < each.count; ++i) line.is_as_above[each.first + i] = true;
    }
    return true;
  }

  /// From dittos, and from the weights that steps start from or their changes, where there are no
  /// others.
  void fill_in_weights(std::vector<Line>& lines) const {
    for (std::size_t box = 0; box < exercise_.boxes.size(); ++box) {
      const auto has_tense = [&](Tense tense) {
        return std::any_of(lines.begin(), lines.end(),
                           [&](Line& line) { return line.in(tense)[box].has_value(); });
      };
      const bool by_changes = !has_tense(Tense::after) && has_tense(Tense::change);
      const bool by_next = !has_tense(Tense::after) && !by_changes && has_tense(Tense::before);
      std::optional<Decimal> above;
      if (box >= exercise_.first_parameter)
        above = exercise_.start[box - exercise_.first_parameter];
      for (std::size_t i = 0; i < lines.size(); ++i) {
        Line& line = lines[i];
        std::optional<Decimal>& answer = line.answers[box];
        if (by_changes && line.changes[box])
          answer = line.before[box].value_or(*above) + *line.changes[box];
        if (by_next && i + 1 < lines.size()) answer = lines[i + 1].before[box];
        if (!by_next && !answer && line.is_as_above[box]) answer = above;
        if (answer) above = answer;
      }
    }
  }

  const Grid& grid_;
  const Exercise& exercise_;
  std::size_t givens_;
  Handwriting hand_;
  std::vector<Meaning> meanings_;
  bool met_long_vector_ = false;
  bool bias_is_first_ = false;
  bool met_dash_ = false;
  bool dash_is_zero_ = false;
};

}  // namespace

std::vector<Writing> writings_of(const Grid& grid, const Vocabulary& vocabulary) {
  return GridReader(grid, vocabulary).writings();
}

}  // namespace perceptrace
