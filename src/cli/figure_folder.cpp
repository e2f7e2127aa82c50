#include "cli/figure_folder.hpp"

#include "format/svg.hpp"
#include "lesson/guide.hpp"

namespace perceptrace {
namespace {

/// One that the user has renamed is theirs.
bool has_our_name(const fs::path& path) {
  std::string name = path.stem().string();
  const std::size_t dash = name.find_last_not_of("0123456789");
  const bool is_numbered = dash != std::string::npos && dash + 1 < name.size() && name[dash] == '-';
  if (is_numbered) name.erase(dash);
  return path.extension() == ".svg" &&
         (has(picture_names(), name) || (is_numbered && name == "step"));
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
