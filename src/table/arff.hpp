// Weka's ARFF files, which declare their columns above their rows.
#pragma once

#include <string>
#include <string_view>

namespace perceptrace {

bool is_arff(std::string_view text);

/// Rewrites the text as CSV in which every row keeps its line. Returns the line of the header,
/// which stands where @data stood.
std::size_t rewrite_arff(std::string& text, const std::string& file);

}  // namespace perceptrace
