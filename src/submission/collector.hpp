// Gathers named values into the lines of a grid. Names that mean the same share a column.
#pragma once

#include <map>

#include "submission/grid.hpp"

namespace perceptrace {

class Collector {
 public:
  explicit Collector(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  /// A name that is not known is passed over.
  void put(std::size_t line, const std::string& name, const std::string& value) {
    constexpr std::size_t most_cells = 2'000'000;
    const std::optional<std::size_t> column = column_of(name);
    if (!column || (*column + 1) * (line + 1) > most_cells) return;
    if (line >= grid.lines.size()) grid.lines.resize(line + 1);
    if (*column >= grid.lines[line].size()) grid.lines[line].resize(*column + 1);
    if (!value.empty()) grid.lines[line][*column] = value;
  }

  /// Empty where there is none.
  std::string at(std::size_t line, const std::string& name) {
    const std::optional<std::size_t> column = column_of(name);
    const bool is_there = column && line < grid.lines.size() && *column < grid.lines[line].size();
    return is_there ? grid.lines[line][*column] : "";
  }

  Grid grid;

 private:
  std::optional<std::size_t> column_of(const std::string& written) {
    const auto [entry, is_new] = by_spelling_.try_emplace(written);
    const std::optional<Name> name = is_new ? vocabulary_.known_name(written) : std::nullopt;
    if (!name) return entry->second;
    // A formula may have both x and X.
    const bool is_exact =
        !vocabulary_.exercise.examined().has_weights() && vocabulary_.exercise.box_named(written);
    const std::string meaning = is_exact && written != name->plain && folded(written) == name->plain
                                    ? written
                                    : name->plain;
    entry->second = by_meaning_.try_emplace({meaning, name->tense}, grid.head.size()).first->second;
    if (entry->second == grid.head.size()) grid.head.push_back(written);
    return entry->second;
  }

  const Vocabulary& vocabulary_;
  std::map<std::string, std::optional<std::size_t>> by_spelling_;
  std::map<std::pair<std::string, Name::Tense>, std::size_t> by_meaning_;
};

}  // namespace perceptrace
