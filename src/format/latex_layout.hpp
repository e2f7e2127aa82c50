// Presents a document as a LaTeX file that compiles as it stands.
#pragma once

#include "format/document.hpp"

namespace perceptrace {

std::string as_latex(const Document& document);

}  // namespace perceptrace
