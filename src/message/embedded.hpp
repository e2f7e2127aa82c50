// Files that the build compiles into the program, so that it runs from any folder.
#pragma once

#include <span>
#include <string_view>

namespace perceptrace {

struct EmbeddedFile {
  std::string_view path;  // from the root of the source tree
  std::string_view content;
};

std::span<const EmbeddedFile> embedded_files();

/// The content of that file, or nothing.
inline std::string_view embedded(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.content;
  }
  return {};
}

}  // namespace perceptrace
