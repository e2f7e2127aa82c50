// Plain text as LaTeX, and what a preamble needs to set it under pdfLaTeX, XeLaTeX or LuaLaTeX.
#pragma once

#include <string>
#include <string_view>

namespace perceptrace {

std::string escape_latex(std::string_view text);

/// The fonts for the characters that this body has.
std::string latex_fonts(std::string_view body);

}  // namespace perceptrace
