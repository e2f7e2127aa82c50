// Tells the program's own output, which it may replace, from people's work, which it may not.
#pragma once

#include <filesystem>
#include <string>

namespace perceptrace {

/// A file is replaced only by another of its kind.
enum class Product { run, report, figure };

/// Whether writing this kind of file here would lose nothing that a person made.
bool may_replace(const std::filesystem::path& path, Product product);

/// Marks a finished file as ours until somebody saves it again. A step table reads the same whether
/// a student or the program filled it in, so the mark is in the last digits of the file's time.
void stamp(const std::filesystem::path& path, Product product);

/// An SVG file with a checksum at its end, which shows any later edit wherever the file is copied.
std::string sealed(const std::string& svg);
bool is_our_figure(const std::filesystem::path& path);

}  // namespace perceptrace
