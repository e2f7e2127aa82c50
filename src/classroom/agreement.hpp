// When a number that a student wrote stands for a value: exactly, through float noise, or rounded.
#pragma once

#include "classroom/submission.hpp"

namespace perceptrace {

/// A sheet that does not say otherwise asks for at least this many places.
constexpr int usual_least_places = 2;

class Agreement {
 public:
  /// Asks for more than `least_places` where rounding to them would hide an update.
  Agreement(const Exercise& exercise, const Submission& submission, int least_places);

  /// 0.30000000000000004 for 0.3
  static bool within_noise(const Decimal& written, const Decimal& value);
  bool operator()(std::size_t cell, const Decimal& written, const Decimal& value) const;

 private:
  std::vector<int> telling_places_;  // at which each column's updates show
  std::vector<int> least_places_;
  std::vector<int> places_;  // to which each column is written
};

}  // namespace perceptrace
