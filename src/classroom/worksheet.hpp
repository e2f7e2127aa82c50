// What is printed: a student's sheet, or an exam and its marking scheme.
#pragma once

#include "classroom/roster.hpp"
#include "exercise/exercise.hpp"
#include "message/language.hpp"

namespace perceptrace {

/// A blank, a key or a sheet, by its path in the set's folder.
std::string paper_text(const std::string& paper, const Exercise& exercise, const Student& student,
                       const Language& say);

class Exam {
 public:
  void add_version(const Exercise& exercise, const std::string& version, const Language& say);
  /// The exam or the scheme, by its path in the set's folder.
  std::string paper_text(const std::string& paper, const Language& say) const;

 private:
  Document questions_;
  Document scheme_;
};

}  // namespace perceptrace
