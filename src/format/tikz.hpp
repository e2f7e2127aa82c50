// Presents a drawing as TikZ.
#pragma once

#include "format/drawing.hpp"

namespace perceptrace {

std::string tikz_picture(const Drawing& drawing);
/// What the preamble needs.
std::string tikz_preamble();

}  // namespace perceptrace
