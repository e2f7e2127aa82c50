// The built-in lessons, in teaching order.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lesson/read_lesson.hpp"

namespace perceptrace {

struct CourseEntry {
  std::string name;
  std::string part;  // Its heading is the message "course.PART".
  bool is_core = false;
};

std::vector<CourseEntry> course();
std::optional<Draft> built_in_lesson(const std::string& name);
Prose built_in_title(const std::string& name);

}  // namespace perceptrace
