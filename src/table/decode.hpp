// From a file's bytes to its cells. A browser decodes for itself, and does without this file.
#pragma once

#include "table/sheet.hpp"

namespace perceptrace {

/// A byte order mark of UTF-16 overrules the default encoding, "utf-8".
std::string decode_text(std::string bytes, const std::string& encoding, const std::string& file);
Sheet decode_sheet(std::string bytes, const std::string& encoding, const std::string& file);

}  // namespace perceptrace
