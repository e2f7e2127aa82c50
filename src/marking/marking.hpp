// Marks a submission. Each skill is marked on the lines that call for it, from the student's own
// earlier numbers: a slip costs its line, a wrong method costs the skill, and repeated work counts
// once.
#pragma once

#include "marking/follower.hpp"
#include "marking/scheme.hpp"

namespace perceptrace {

/// Something that went wrong, and where it first shows.
struct Finding {
  Words causes;  // Each would do by itself.
  std::optional<Fault> at;
};

struct Marks {
  struct ForSkill {
    Skill skill;
    Decimal score;
    Decimal out_of;
    double share = 0;
  };

  Decimal score;
  std::vector<ForSkill> skills;
  std::vector<Finding> findings;     // in the order of the table
  std::optional<Fault> first_error;  // the first marked box that is wrong or, failing that, blank
  std::size_t wrong = 0;             // boxes, marked or not
  std::size_t followed = 0;          // that are right only by follow-through
  std::size_t blank = 0;
  bool repeats_work = false;  // and lost marks for it

  Words causes() const;
  /// Whether it is right but for one slip, or one misconception.
  bool is_simply_explained() const { return wrong <= 1 || findings.size() == 1; }
};

Marks mark(const Exercise& exercise, const Submission& submission, const Scheme& scheme);

/// Whether a table may do without that column, since another tells it. y and the error tell each
/// other, and a network's new weights tell their gradients.
bool is_implied(std::size_t box, const Exercise& exercise, const Submission& submission);

}  // namespace perceptrace
