#include "format/html_layout.hpp"

#include "format/svg.hpp"
#include "message/embedded.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

std::string element(const std::string& tag, std::string_view text) {
  return "<" + tag + ">" + escape_markup(text) + "</" + tag + ">";
}

std::string html_of(const Heading& heading) {
  return element("h" + std::to_string(heading.level), heading.text);
}
std::string html_of(const Paragraph& paragraph) { return element("p", paragraph.text); }

std::string html_of(const Bullets& bullets) {
  std::string text = "<ul>";
  for (const std::string& item : bullets.items) text += element("li", item);
  return text + "</ul>";
}

std::string html_of(const Definitions& definitions) {
  std::string text = "<dl>";
  for (const auto& [term, lines] : definitions.entries) {
    text += element("dt", term);
    bool is_labelled = false;  // A line with no label then goes on from the one above.
    for (const auto& [label, body] : lines) {
      is_labelled |= !label.empty();
      text += "<dd>" +
              (!is_labelled ? "" : "<span class='label'>" + escape_markup(label) + "</span>") +
              element("span", body) + "</dd>";
    }
  }
  return text + "</dl>";
}

std::string html_of(const Table& table) {
  const auto row = [](const Cells& cells, const std::string& tag) {
    std::string text = "<tr>";
    for (const std::string& cell : cells) text += element(tag, cell);
    return text + "</tr>\n";
  };
  std::string text = std::string("<div class='scroll' tabindex='0'><table") +
                     (table.ends_in_prose ? " class='prose'"
                      : table.to_fill_in  ? " class='blank'"
                                          : "") +
                     "><thead>" + row(table.head, "th") + "</thead><tbody>";
  for (const Cells& cells : table.rows) text += row(cells, "td");
  return text + "</tbody></table></div>";
}

std::string html_of(const Listing& listing) { return element("pre", joined(listing.lines, "\n")); }

std::string html_of(const Figure& figure) {
  return "<figure style='max-width:" + std::to_string(static_cast<int>(figure.drawing.size.x)) +
         "px'>" + svg_inline(figure.drawing) +
         (figure.caption.empty() ? "" : element("figcaption", figure.caption)) + "</figure>";
}

}  // namespace

std::string html_fragment(const Document& document) {
  std::string text;
  for (const Block& block : document)
    text += std::visit([](const auto& kind) { return html_of(kind); }, block) + "\n";
  return text;
}

std::string html_file(const std::string& language, const std::string& title,
                      const std::string& body, const std::string& head) {
  return "<!DOCTYPE html>\n<html lang='" + language +
         "'>\n<head>\n<meta charset='utf-8'>\n<meta name='viewport' content='width=device-width, "
         "initial-scale=1'>\n"
         "<link rel='icon' href='data:,'>\n" +
         element("title", title) + "\n<style>\n" +
         std::string(embedded("src/format/document.css")) + svg_style() + "</style>\n" + head +
         "</head>\n<body>\n" + body + "</body>\n</html>\n";
}

std::string script_safe(std::string_view text) {
  return replaced(replaced(text, "</", "<\\/"), "<!--", "\\u003c!--");
}

}  // namespace perceptrace
