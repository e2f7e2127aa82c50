// Presents a document as HTML.
#pragma once

#include "format/document.hpp"

namespace perceptrace {

std::string html_fragment(const Document& document);

/// A whole file that needs nothing from outside. `body` and `head` are markup.
std::string html_file(const std::string& language, const std::string& title,
                      const std::string& body, const std::string& head = "");

/// Text made safe to stand inside a script element, given that any "</" in it is inside a string.
std::string script_safe(std::string_view text);

}  // namespace perceptrace
