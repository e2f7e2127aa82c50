// Tables that are drawn with bars and rules: in Markdown, or in a box by a program or a database.
#pragma once

#include <string>
#include <string_view>

namespace perceptrace {

/// Whether a line only draws, as |---|---| and └──┴──┘ do.
bool is_rule(std::string_view line);

/// Empties the rules, and takes the outer bars off the rows. Every line keeps its number.
/// Returns whether the rows had such bars.
bool erase_drawing(std::string& text);

}  // namespace perceptrace
