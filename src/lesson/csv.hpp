// From a file's bytes to its cells: iconv decodes, and libcsv splits.
#pragma once

#include "lesson/sheet.hpp"

namespace perceptrace {

Sheet read_csv(std::string bytes, const std::string& encoding, const std::string& file);

}  // namespace perceptrace
