#include "format/markdown_layout.hpp"

#include <fmt/format.h>

#include "format/svg.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

std::string escaped(std::string_view text) {
  std::string safe;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    const bool is_relation = text.substr(at + 1).starts_with(' ') && at > 0;
    const bool starts_list = (byte == '.' || byte == ')') && at > 0 &&
                             text.find_first_not_of("0123456789") == at &&
                             (at + 1 == text.size() || text[at + 1] == ' ');
    if (byte == '&' || (byte == '<' && !is_relation)) {
      safe += byte == '&' ? "&amp;" : "&lt;";
      continue;
    }
    const bool is_special =
        std::string_view("\\`*_[]|#$~^{}@").find(byte) != std::string_view::npos || starts_list ||
        (byte == '>' && !is_relation) || (at == 0 && (byte == '-' || byte == '+' || byte == '='));
    safe.append(is_special ? "\\" : "") += byte;
  }
  return safe;
}

/// Chinese has a colon of its own.
std::string colon_after(std::string_view words) {
  return width(words) > characters(words) ? "：" : ": ";
}

std::string markdown_of(const Heading& heading) {
  return std::string(static_cast<std::size_t>(heading.level), '#') + " " + escaped(heading.text) +
         "\n";
}
std::string markdown_of(const Paragraph& paragraph) {
  return escaped(trimmed(paragraph.text)) + "\n";
}

std::string markdown_of(const Bullets& bullets) {
  std::string text;
  for (const std::string& item : bullets.items) text += "- " + escaped(trimmed(item)) + "\n";
  return text;
}

/// A line with no label goes on from the labelled one above it.
std::string markdown_of(const Definitions& definitions) {
  std::string text;
  for (const auto& [term, lines] : definitions.entries) {
    const bool runs_in = !lines.empty() && trimmed(lines[0].label).empty();
    text += "- **" + escaped(trimmed(term)) + "**" + (runs_in ? colon_after(term) : "\n");
    std::string bullet = "  - ";
    for (const auto& line : lines) {
      if (!trimmed(line.label).empty()) {
        text += "  - *" + escaped(line.label) + "*" + colon_after(line.label);
        bullet = "    - ";
      } else if (&line != lines.data()) {
        text += bullet;
      }
      text += escaped(line.text) + "\n";
    }
  }
  return text;
}

std::string markdown_of(const Table& table) {
  const auto row = [](const Cells& cells) {
    std::string text = "|";
    for (const std::string& cell : cells) text += " " + escaped(cell) + " |";
    return text + "\n";
  };
  std::string text = row(table.head) + "|";
  for (std::size_t i = 1; i <= table.head.size(); ++i)
    text += table.ends_in_prose && i == table.head.size() ? ":--|" : "--:|";
  text += "\n";
  for (const Cells& cells : table.rows) text += row(cells);
  return text;
}

/// An indented block is code, whatever it holds.
std::string markdown_of(const Listing& listing) {
  std::string text;
  for (const std::string& line : listing.lines) text += "    " + line + "\n";
  return text;
}

std::string as_address(std::string_view text) {
  std::string address;
  for (const char byte : text) {
    const bool is_plain = std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '.' ||
                          byte == '-' || byte == '/' || byte == '=';
    address +=
        is_plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
  }
  return address;
}

/// A picture that has no file travels inside the document.
std::string markdown_of(const Figure& figure) {
  const std::string address = figure.file.empty()
                                  ? "data:image/svg+xml," + as_address(svg_file(figure.drawing))
                                  : as_address(figure.file);
  const std::string image = "![" + escaped(figure.drawing.description) + "](" + address + ")\n";
  return figure.caption.empty() ? image : image + "\n" + escaped(figure.caption) + "\n";
}

}  // namespace

std::string as_markdown(const Document& document) {
  Cells blocks;
  for (const Block& block : document)
    blocks.push_back(std::visit([](const auto& kind) { return markdown_of(kind); }, block));
  return joined(blocks, "\n");
}

}  // namespace perceptrace
