// Lays documents and notes out as plain text, in lines of at most 100 columns.
#pragma once

#include "format/document.hpp"
#include "format/notes.hpp"

namespace perceptrace {

constexpr std::size_t text_columns = 100;

enum class Colour { off, on };

class TextLayout {
 public:
  /// Appends to `text`.
  TextLayout(std::string& text, Colour colour, std::size_t columns = text_columns)
      : text_(text), colour_(colour), columns_(columns) {}

  /// Each block is followed by an empty line, but for the last.
  void document(const Document& document);
  /// One line in bold, wrapped if it must be.
  void strong(std::string_view line);
  /// Wraps the body, with `lead` before its first line and as many spaces before the others.
  void hanging(std::string_view lead, std::string_view body);
  /// Sets the author's own words apart from the arithmetic above them.
  void aside(std::string_view words) {
    text_ += '\n';
    hanging("  » ", words);
  }
  /// `lead` stands before the first note. Labels are padded to `label_width`.
  void notes(std::string_view lead, std::size_t label_width, const Notes& notes);

 private:
  void block(const Heading& heading);
  void block(const Paragraph& paragraph) { hanging("", paragraph.text); }
  void block(const Bullets& bullets);
  void block(const Definitions& definitions);
  void block(const Table& table);
  void block(const Listing& listing);
  void block(const Figure& figure) { hanging("", figure.drawing.description); }
  void remark(std::string_view words, Tone tone);

  std::string& text_;
  Colour colour_;
  std::size_t columns_;
};

std::string as_text(const Document& document, Colour colour = Colour::off);

}  // namespace perceptrace
