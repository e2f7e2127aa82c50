// Presents a document as Markdown, with GitHub's tables.
#pragma once

#include "format/document.hpp"

namespace perceptrace {

std::string as_markdown(const Document& document);

}  // namespace perceptrace
