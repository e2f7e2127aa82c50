#include "table/drawn.hpp"

#include <algorithm>
#include <optional>

#include "message/text.hpp"

namespace perceptrace {
namespace {

bool is_box_character(char32_t code) { return code >= U'─' && code <= U'╿'; }

bool is_barred(std::string_view line) {
  return line.size() > 1 && line.starts_with('|') && line.ends_with('|');
}

std::string with_plain_bars(std::string_view line) {
  std::string plain(trimmed(line));
  for (const char* bar : {"│", "┃", "║", "┆"}) plain = replaced(plain, bar, "|");
  return plain;
}

bool starts_drawn(std::string_view text) {
  const std::vector<std::string> lines = split(text.substr(0, 8192), "\n");
  return std::any_of(lines.begin(), lines.end(), [](const std::string& line) {
    return is_rule(line) || is_barred(with_plain_bars(line));
  });
}

/// Where columns begin, in characters, if the second line is like "-----  ---" and so marks them.
std::vector<std::size_t> ruled_columns(const Words& lines) {
  std::vector<std::size_t> starts;
  if (lines.size() < 3 || lines[1].find_first_not_of("- ") != std::string::npos) return starts;
  for (std::size_t at = lines[1].find("  --"); at != std::string::npos;
       at = lines[1].find("  --", at + 1))
    starts.push_back(at + 2);
  return starts;
}

/// Puts a bar before each column. Nothing if the line runs across the start of one.
std::optional<std::string> barred_at(std::string_view line,
                                     const std::vector<std::size_t>& starts) {
  std::string barred = "|";
  std::size_t column = 0;
  for (std::size_t used = 0; !line.empty();) {
    if (column < starts.size() && used >= starts[column]) {
      if (!barred.ends_with(' ')) return std::nullopt;
      barred += '|';
      ++column;
    }
    const std::string_view character = take_character(line);
    barred += character;
    used += width(character);
  }
  return barred + std::string(starts.size() - column + 1, '|');
}

/// Cells that line up under dashes may hold spaces, so their places part them.
void draw_bars(Words& lines) {
  const std::vector<std::size_t> starts = ruled_columns(lines);
  Words barred = lines;
  for (std::size_t i = 0; !starts.empty() && i < lines.size(); ++i) {
    if (trimmed(lines[i]).empty() || is_rule(lines[i])) continue;
    const std::optional<std::string> line = barred_at(lines[i], starts);
    if (!line) return;
    barred[i] = *line;
  }
  lines = std::move(barred);
}

}  // namespace

bool is_rule(std::string_view line) {
  std::size_t strokes = 0;
  while (!line.empty()) {
    const std::string_view character = take_character(line);
    const bool is_stroke =
        character.find_first_of("-=`") != std::string::npos ||
        (is_box_character(code_point(character)) && with_plain_bars(character) != "|");
    if (!is_stroke && with_plain_bars(character).find_first_not_of("|+:") != std::string::npos)
      return false;
    strokes += is_stroke ? 1 : 0;
  }
  return strokes > 1;
}

bool erase_drawing(std::string& text) {
  if (!starts_drawn(text)) return false;
  std::string plain;
  std::size_t barred_rows = 0;
  Words lines = split(text, "\n");
  draw_bars(lines);
  for (const std::string& written : lines) {
    const std::string line = with_plain_bars(written);
    // Lone dashes, as in | - | - |, are a rule under a header. Further down they are a row.
    const bool has_lone_dashes =
        line.find("- ") != std::string::npos && line.find("--") == std::string::npos;
    if (!is_rule(line) || (has_lone_dashes && barred_rows != 1)) {
      barred_rows += is_barred(line) ? 1 : 0;
      const bool has_bars = line.find('|') != std::string::npos;
      plain += is_barred(line) ? line.substr(1, line.size() - 2) : has_bars ? line : written;
    }
    plain += '\n';
  }
  text = std::move(plain);
  return barred_rows > 0;
}

}  // namespace perceptrace
