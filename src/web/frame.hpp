// The playground's controls that are the same for every lesson.
#pragma once

#include "message/language.hpp"

namespace perceptrace {

std::string top_bar(const Language& say);
/// For exercises, tables, JSON, homework and sharing.
std::string drawers(const Language& say);

}  // namespace perceptrace
