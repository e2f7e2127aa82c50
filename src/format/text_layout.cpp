#include "format/text_layout.hpp"

#include <fmt/color.h>

#include <algorithm>
#include <utility>

#include "message/text.hpp"

namespace perceptrace {
namespace {

constexpr std::size_t gutter = 2;

}  // namespace

void TextLayout::document(const Document& document) {
  for (const Block& each : document) {
    if (&each != document.data()) text_ += '\n';
    std::visit([this](const auto& kind) { block(kind); }, each);
  }
}

void TextLayout::strong(std::string_view line) {
  const auto append_line = [&](std::string_view part) {
    if (colour_ == Colour::on) text_ += fmt::format(fmt::emphasis::bold, "{}", part);
    if (colour_ == Colour::off) text_ += part;
    text_ += '\n';
  };
  if (line.size() <= columns_) return append_line(line);
  for (const std::string& part : wrapped(line, columns_)) append_line(part);
}

void TextLayout::hanging(std::string_view lead, std::string_view body) {
  const std::size_t indent = width(lead);
  if (indent > columns_ * 3 / 4) return hanging("", std::string(lead) += body);
  const Cells lines = wrapped(body, columns_ - indent);
  text_ += lead;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i > 0) text_.append("\n").append(indent, ' ');
    text_ += lines[i];
  }
  while (text_.ends_with(' ')) text_.pop_back();
  text_ += '\n';
}

void TextLayout::remark(std::string_view words, Tone tone) {
  if (colour_ == Colour::off) {
    text_ += words;
    return;
  }
  const fmt::text_style style = fg(tone == Tone::right   ? fmt::terminal_color::green
                                   : tone == Tone::wrong ? fmt::terminal_color::red
                                                         : fmt::terminal_color::cyan);
  text_ += fmt::format(style, "{}", words);
}

void TextLayout::notes(std::string_view lead, std::size_t label_width, const Notes& notes) {
  constexpr std::size_t before_remark = 3;
  const std::size_t lead_width = width(lead);
  std::size_t label_room = label_width;  // An unlabelled note stands under the text before it.
  for (const Note& note : notes) {
    const bool is_first = &note == notes.begin();
    const std::size_t label = width(note.label);
    std::size_t spaces = is_first ? 0 : lead_width;
    if (is_first) text_ += lead;
    if (label > 0) {
      label_room = std::max(label_width, label + gutter);
      if (!is_first) text_.append(spaces, ' ');
      spaces = 0;
      text_ += note.label;
    }
    text_.append(spaces + label_room - label, ' ');
    const std::size_t indent = lead_width + label_room;
    const std::size_t room = std::max<std::size_t>(columns_, indent + 20) - indent;

    // A byte count is never below the width, and is much quicker to get.
    const std::size_t before_text = std::max(note.subject_width, note.subject.size());
    const bool surely_fits =
        before_text + note.text.size() + before_remark + note.remark.size() <= room;
    std::size_t used = surely_fits ? 0 : note.subject_width + width(note.text);
    if (used <= room) {
      if (note.subject_width > 0)
        text_.append(note.subject).append(note.subject_width - width(note.subject), ' ');
      text_ += note.text;
    } else {
      const Cells lines =
          wrapped(padded(note.subject, note.subject_width) + note.text, room - gutter);
      text_ += joined(lines, "\n" + std::string(indent + gutter, ' '));
      used = gutter + width(lines.back());
    }
    if (!note.remark.empty() &&
        (surely_fits || used + before_remark + width(note.remark) <= room)) {
      text_.append(before_remark, ' ');
      remark(note.remark, note.tone);
    } else if (!note.remark.empty()) {
      const std::size_t inset =
          std::clamp(note.subject.empty() ? note.subject_width : 0, gutter, room / 2);
      for (const std::string& line : wrapped(note.remark, room - inset)) {
        text_.append("\n").append(indent + inset, ' ');
        remark(line, note.tone);
      }
    }
    text_ += '\n';
  }
}

void TextLayout::block(const Heading& heading) {
  strong(heading.text);
  text_.append(std::min(width(heading.text), columns_), heading.level == 1 ? '=' : '-') += '\n';
}

void TextLayout::block(const Bullets& bullets) {
  for (const std::string& item : bullets.items) hanging("  • ", item);
}

void TextLayout::block(const Definitions& definitions) {
  std::size_t term_width = 0;
  std::size_t label_width = 0;
  bool spaced = false;
  for (const auto& [term, lines] : definitions.entries) {
    term_width = std::max(term_width, width(shortened(term, 24)) + gutter);
    for (const auto& line : lines) label_width = std::max(label_width, width(line.label) + gutter);
    spaced |= lines.size() > 1;
  }
  for (const auto& entry : definitions.entries) {
    if (spaced && &entry != definitions.entries.data()) text_ += '\n';
    std::string term = shortened(entry.term, 24);
    if (term != entry.term) {
      hanging("  ", entry.term);
      term.clear();
    }
    for (const auto& [label, body] : entry.lines) {
      hanging("  " + padded(std::exchange(term, ""), term_width) +
                  (label.empty() ? "" : padded(label, label_width)),
              body);
    }
  }
}

void TextLayout::block(const Table& table) {
  const std::vector<std::size_t> widths = column_widths(table);
  bool first = true;
  for (const std::vector<std::size_t>& band : bands(table, columns_)) {
    if (!std::exchange(first, false)) text_ += '\n';
    const auto line = [&](const Cells& cells) {
      std::string lead = "  ";
      for (std::size_t i = 0; i + 1 < band.size(); ++i)
        lead += padded(cells[band[i]], widths[band[i]] + gutter);
      hanging(lead, cells[band.back()]);
    };
    line(table.head);
    for (const Cells& row : table.rows) line(row);
  }
}

void TextLayout::block(const Listing& listing) {
  for (const std::string& line : listing.lines) text_ += (line.empty() ? "" : "    ") + line + '\n';
}

std::string as_text(const Document& document, Colour colour) {
  std::string text;
  TextLayout(text, colour).document(document);
  return text;
}

}  // namespace perceptrace
