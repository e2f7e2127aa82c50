// The record that a folder of worksheets keeps of itself, in set.json: who has what.
#pragma once

#include "classroom/roster.hpp"
#include "classroom/variants.hpp"

namespace perceptrace {

struct ClassSet {
  std::string source;  // a fingerprint of the lesson that the variants came from
  std::uint32_t seed = 0;
  Plan plan;
  std::string language;
  std::vector<std::string> formats;
  std::vector<Student> students;
  std::vector<std::string> endings;  // by student

  /// Whether more students could join the other set just as if they had been there from the start.
  bool continues(const ClassSet& other) const;
  /// Depends on the student's id, and not on who else is in the class.
  std::uint32_t seed_of(const Student& student) const;
};

/// Changes with whatever the variants of this lesson depend on.
std::string source_fingerprint(const Lesson& lesson);

Json set_json(const ClassSet& set);
ClassSet read_set(Json document, const std::string& file);

}  // namespace perceptrace
