// A folder of SVG figures. It replaces the program's own, and never anybody's work.
#pragma once

#include "cli/files.hpp"
#include "format/drawing.hpp"

namespace perceptrace {

class FigureFolder {
 public:
  FigureFolder(fs::path folder, Files& files) : folder_(std::move(folder)), files_(files) {}

  /// Returns the file's name.
  std::string write(const std::string& name, const Drawing& drawing);
  /// Removes the figures of an earlier run that this one does not have.
  void clear_the_rest();
  std::size_t count() const { return written_.size(); }

 private:
  fs::path folder_;
  Files& files_;
  std::set<fs::path> written_;
};

}  // namespace perceptrace
