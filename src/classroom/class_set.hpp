// The record that a folder of worksheets keeps of itself, in set.json: who has what.
#pragma once

#include <set>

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

  /// Whether the same students, in the same order, get the same variants in both.
  bool draws_like(const ClassSet& other) const;
  /// Puts a roster in the order in which its students joined this set, so that drawing again gives
  /// each the same variant. Returns the endings of those who have left, which stay taken.
  std::set<std::string> line_up(std::vector<Student>& roster) const;
  /// Depends on the student's id, and not on who else is in the class.
  std::uint32_t seed_of(const Student& student) const;
};

/// Changes with whatever the variants of this lesson depend on.
std::string source_fingerprint(const Lesson& lesson);

Json set_json(const ClassSet& set);
ClassSet read_set(Json document, const std::string& file);

}  // namespace perceptrace
