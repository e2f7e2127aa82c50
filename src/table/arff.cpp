#include "table/arff.hpp"

#include <algorithm>

#include "message/message.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return trimmed(line);
}

/// Commas and spaces part the words, either quote joins them, and % starts a comment.
Words words_of(std::string_view line) {
  Words words;
  for (std::size_t at = 0; at < line.size() && line[at] != '%';) {
    std::string& word = words.emplace_back();
    if (const char quote = line[at]; quote == '\'' || quote == '"') {
      for (++at; at < line.size() && line[at] != quote; ++at) {
        if (line[at] == '\\' && at + 1 < line.size()) ++at;
        word += line[at];
      }
      ++at;
    } else {
      word = line.substr(at, line.find_first_of(", \t", at) - at);
      at += word.size();
    }
    at = line.find_first_not_of(" \t", at);
    if (at < line.size() && line[at] == ',') at = line.find_first_not_of(" \t", at + 1);
  }
  return words;
}

std::string as_csv_line(Words cells) {
  for (std::string& cell : cells) {
    if (cell.find_first_of(",\"") != std::string::npos)
      cell = "\"" + replaced(cell, "\"", "\"\"") + "\"";
  }
  return joined(cells, ",");
}

}  // namespace

bool is_arff(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (!line.empty() && !line.starts_with('%')) return folded(line.substr(0, 9)) == "@relation";
  }
  return false;
}

std::size_t rewrite_arff(std::string& text, const std::string& file) {
  std::string csv;
  Words names;
  std::size_t header_line = 0;
  std::string_view rest = text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    const Words words = words_of(line);
    if (line.starts_with('{'))
      throw Error(message("place.line", file, number), message("table.sparse_arff"));
    if (header_line > 0) {
      csv += as_csv_line(words);
    } else if (words.size() > 1 && folded(words[0]) == "@attribute") {
      names.push_back(words[1].substr(0, words[1].find('{')));
    } else if (!words.empty() && folded(words[0]) == "@data") {
      csv += as_csv_line(names);
      header_line = number;
    }
    csv += '\n';
  }
  text = std::move(csv);
  return header_line;
}

}  // namespace perceptrace
