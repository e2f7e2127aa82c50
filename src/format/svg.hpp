// Presents a drawing as SVG.
#pragma once

#include "format/drawing.hpp"

namespace perceptrace {

/// Text made safe for XML and HTML, in an element or in an attribute.
std::string escape_markup(std::string_view text);

/// A file of its own, on a white ground.
std::string svg_file(const Drawing& drawing);
/// Whether the text is laid out as svg_file lays it out.
bool is_svg_file(std::string_view text);

// For a page, whose style sheet gives the colours, so that they follow its light or dark theme.
std::string svg_opening(const Drawing& drawing);
std::string svg_overlay(const Drawing::Placed& placed);
std::string svg_inline(const Drawing& drawing);
std::string svg_style();

}  // namespace perceptrace
