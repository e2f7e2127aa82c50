#include "format/latex_text.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "message/text.hpp"

namespace perceptrace {
namespace {

const std::map<std::string_view, std::string_view>& commands() {
  static const std::map<std::string_view, std::string_view> all = {{"\\", "\\textbackslash{}"},
                                                                   {"{", "\\{"},
                                                                   {"}", "\\}"},
                                                                   {"$", "\\$"},
                                                                   {"&", "\\&"},
                                                                   {"#", "\\#"},
                                                                   {"%", "\\%"},
                                                                   {"_", "\\_"},
                                                                   {"^", "\\textasciicircum{}"},
                                                                   {"~", "\\textasciitilde{}"},
                                                                   {"<", "\\textless{}"},
                                                                   {">", "\\textgreater{}"},
                                                                   {"|", "\\textbar{}"},
                                                                   {"[", "{[}"},
                                                                   {"]", "{]}"},
                                                                   {"*", "{*}"},
                                                                   {"`", "\\textasciigrave{}"},
                                                                   {"\"", "\\textquotedbl{}"},
                                                                   {"\u0302", ""},
                                                                   {"−", "$-$"},
                                                                   {"×", "$\\times$"},
                                                                   {"÷", "$\\div$"},
                                                                   {"·", "$\\cdot$"},
                                                                   {"≥", "$\\geq$"},
                                                                   {"≤", "$\\leq$"},
                                                                   {"≈", "$\\approx$"},
                                                                   {"≠", "$\\neq$"},
                                                                   {"±", "$\\pm$"},
                                                                   {"→", "$\\rightarrow$"},
                                                                   {"←", "$\\leftarrow$"},
                                                                   {"↑", "$\\uparrow$"},
                                                                   {"↓", "$\\downarrow$"},
                                                                   {"↗", "$\\nearrow$"},
                                                                   {"↖", "$\\nwarrow$"},
                                                                   {"↘", "$\\searrow$"},
                                                                   {"↙", "$\\swarrow$"},
                                                                   {"∞", "$\\infty$"},
                                                                   {"∂", "$\\partial$"},
                                                                   {"√", "$\\surd$"},
                                                                   {"‖", "$\\|$"},
                                                                   {"⌊", "$\\lfloor$"},
                                                                   {"⌋", "$\\rfloor$"},
                                                                   {"²", "$^2$"},
                                                                   {"½", "$\\frac12$"},
                                                                   {"✓", "$\\checkmark$"},
                                                                   {"✗", "$\\boldsymbol\\times$"},
                                                                   {"Σ", "$\\Sigma$"},
                                                                   {"Δ", "$\\Delta$"},
                                                                   {"α", "$\\alpha$"},
                                                                   {"β", "$\\beta$"},
                                                                   {"γ", "$\\gamma$"},
                                                                   {"δ", "$\\delta$"},
                                                                   {"ε", "$\\varepsilon$"},
                                                                   {"η", "$\\eta$"},
                                                                   {"θ", "$\\theta$"},
                                                                   {"λ", "$\\lambda$"},
                                                                   {"μ", "$\\mu$"},
                                                                   {"σ", "$\\sigma$"}};
  return all;
}

}  // namespace

std::string escape_latex(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    const auto command = commands().find(character);
    if (command != commands().end()) {
      safe += command->second;
    } else if (text.starts_with("\u0302") && character.size() == 1) {
      safe.append("\\^{").append(character).append("}");
    } else {
      safe += character;
    }
    if ((character == "-" || character == "'" || character == ",") && text.starts_with(character))
      safe += "\\kern0.08em{}";  // no ligature
  }
  return safe;
}

std::string latex_fonts(std::string_view body) {
  std::set<std::string_view> others;
  bool chinese = false;
  bool beyond_latin = false;
  while (!body.empty()) {
    const std::string_view character = take_character(body);
    const char32_t code = code_point(character);
    const bool is_chinese =
        (code >= 0x2E80 && code <= 0x9FFF) || (code >= 0xFF00 && code <= 0xFFEF);
    chinese |= is_chinese;
    if (code < 0x80 || is_chinese) continue;
    beyond_latin |= code > 0x17F && (code < 0x2010 || code > 0x2027);
    others.insert(character);
  }

  std::string text =
      "\\ifPDFTeX\n  \\usepackage[T1]{fontenc}\n  "
      "\\IfFileExists{lmodern.sty}{\\usepackage{lmodern}}{}\n";
  // A character that pdfLaTeX has no font for would stop it, so it is shown by its number.
  for (const std::string_view character : others) {
    text += fmt::format(
        "  \\ifcsname "
        "u8:\\detokenize{{{0}}}\\endcsname\\else\\DeclareUnicodeCharacter{{{1:04X}}}{{{{[U+{1:04X}]"
        "}}}}\\fi\n",
        character, static_cast<std::uint32_t>(code_point(character)));
  }
  if (chinese) {
    text +=
        "  \\usepackage{CJKutf8}\n  \\AtBeginDocument{\\begin{CJK}{UTF8}{gbsn}}\n  "
        "\\AtEndDocument{\\clearpage\\end{CJK}}\n";
  }
  text += chinese ? "\\else\n  \\usepackage[fontset=fandol,scheme=plain]{ctex}\n"
                  : "\\else\n  \\usepackage{fontspec}\n";
  if (beyond_latin)
    text +=
        "  \\IfFontExistsTF{DejaVu Serif}{\\setmainfont{DejaVu "
        "Serif}[Scale=0.88]\\setsansfont{DejaVu Sans}[Scale=0.88]}{}\n";
  return text + "\\fi\n";
}

}  // namespace perceptrace
