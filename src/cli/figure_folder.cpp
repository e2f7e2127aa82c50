#include "cli/figure_folder.hpp"

#include "format/svg.hpp"
#include "lesson/guide.hpp"

namespace perceptrace {
namespace {

/// One that the user has renamed is theirs.
bool has_our_name(const fs::path& path) {
  const std::string name = path.stem().string();
  const bool is_step =
      name.starts_with("step-") && name.find_first_not_of("0123456789", 5) == std::string::npos;
  return path.extension() == ".svg" && (is_step || has(picture_names(), name));
}

}  // namespace

std::string FigureFolder::write(const std::string& name, const Drawing& drawing) {
  if (written_.empty()) files_.make_folder(folder_);
  const fs::path path = folder_ / (name + ".svg");
  if (!may_replace(path, Product::figure)) throw Error(path.string(), message("file.in_the_way"));
  files_.write(path, sealed(svg_file(drawing)));
  written_.insert(path.filename());
  return path.filename().string();
}

void FigureFolder::clear_the_rest() {
  if (!fs::is_directory(folder_)) return;
  for (const fs::path& path : fs::directory_iterator(folder_)) {
    if (!written_.contains(path.filename()) && has_our_name(path) && is_our_figure(path))
      files_.remove(path);
  }
}

}  // namespace perceptrace
