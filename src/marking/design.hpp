// A question that any weights may answer, if they get every row right.
#pragma once

#include "proof/separability.hpp"
#include "submission/submission.hpp"

namespace perceptrace {

struct DesignVerdict {
  bool is_right = false;
  Message why;
};

/// Where no weights will do, the answer is a few rows that show it.
DesignVerdict judge_design(const Exercise& exercise, const Submission& submission);

}  // namespace perceptrace
