// Compares two text traces line by line, whatever their line ends.
#pragma once

#include <optional>

#include "json/json_reader.hpp"
#include "message/language.hpp"

namespace perceptrace {

struct TextDifference {
  std::size_t line = 0;
  std::string under;  // the last line before it that starts at the margin: "Epoch 1, row 2 …"
  std::optional<std::string> expected;  // nothing past the end
  std::optional<std::string> actual;
  std::size_t following = 0;
};

std::optional<TextDifference> compare_text(ByteSource expected, ByteSource actual);
std::string describe(const TextDifference& difference, const Language& say);

}  // namespace perceptrace
