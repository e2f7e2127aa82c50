// Reads tables that have a line for each quantity, node or unit.
#include <algorithm>

#include "submission/collector.hpp"
#include "submission/handwriting.hpp"

namespace perceptrace {
namespace {

/// The column in which most lines with numbers have their first word.
std::optional<std::size_t> column_of_names(const Printout& printout) {
  std::map<std::size_t, std::size_t> counts;
  for (const Words& cells : printout.lines) {
    const auto name = std::find_if(cells.begin(), cells.end(), [](const std::string& cell) {
      return !cell.empty() && !looks_numeric(cell);
    });
    if (name != cells.end() && count_numeric(cells) > 0)
      ++counts[static_cast<std::size_t>(name - cells.begin())];
  }
  if (counts.empty()) return std::nullopt;
  return std::max_element(counts.begin(), counts.end(),
                          [](const auto& a, const auto& b) { return a.second < b.second; })
      ->first;
}

class ListReader {
 public:
  ListReader(const Vocabulary& vocabulary, std::size_t named)
      : vocabulary_(vocabulary), named_(named), collector_(vocabulary) {
    Words head(named + 2, "step");
    head.back() = "value";
    take_head(head);
  }

  /// A file may have several tables, each under a header of its own.
  void read(const Words& cells) {
    if (cells.size() <= named_) return;
    const std::string name(
        trimmed(cells[named_].substr(0, cells[named_].find('='))));  // as in "q = x + y"
    const auto filled =
        cells.size() - static_cast<std::size_t>(std::count(cells.begin(), cells.end(), ""));
    if (count_numeric(cells) == 0 && filled > 1 && !vocabulary_.is_worked(name))
      return take_head(cells);
    const auto cell = [&](std::size_t column) {
      return column < cells.size() ? cells[column] : "";
    };
    for (std::size_t i = 0; i < labels_.size(); ++i) {
      if (!cell(labels_[i]).empty())
        label_[i] = cell(labels_[i]);  // A merged cell leaves it as it was.
    }
    const bool is_one_step = vocabulary_.exercise.steps.size() == 1;
    if (!is_one_step && !collector_.at(repeats_, name).empty()) ++repeats_;
    const std::size_t line = labels_.empty() || is_one_step
                                 ? repeats_
                                 : lines_.try_emplace(label_, lines_.size()).first->second;
    for (std::size_t i = 0; i < labels_.size(); ++i)
      collector_.put(line, head_[labels_[i]], label_[i]);
    for (const std::size_t column : values_) {
      const bool is_its_value =
          heads_values(head_[column]) ||
          (values_.size() == 1 && !vocabulary_.known_name(name + "." + head_[column]));
      collector_.put(line, is_its_value ? name : name + "." + head_[column], cell(column));
    }
  }

  Grid grid() { return std::move(collector_.grid); }

 private:
  void take_head(const Words& cells) {
    head_ = cells;
    labels_.clear();
    values_.clear();
    for (std::size_t column = 0; column < head_.size(); ++column) {
      if (plain_name(head_[column]).ends_with("gradient"))
        head_[column] = "gradient";  // as in ∂f/∂node
      if (column != named_ && !head_[column].empty())
        (is_label(head_[column]) ? labels_ : values_).push_back(column);
    }
    label_.resize(labels_.size());
  }

  const Vocabulary& vocabulary_;
  std::size_t named_;  // the column of names
  Collector collector_;
  Words head_;
  std::vector<std::size_t> labels_;  // these two are columns
  std::vector<std::size_t> values_;
  Words label_;                         // of the line in hand
  std::map<Words, std::size_t> lines_;  // by their labels
  std::size_t repeats_ = 0;             // of a name, where there are no labels
};

}  // namespace

Grid listed_grid(const Printout& printout, const Vocabulary& vocabulary) {
  const std::optional<std::size_t> named = column_of_names(printout);
  if (!named) return {};
  ListReader reader(vocabulary, *named);
  for (const Words& cells : printout.lines) reader.read(cells);
  return reader.grid();
}

}  // namespace perceptrace
