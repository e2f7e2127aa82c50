// When a number that a student wrote stands for a value: exactly, through float noise, or rounded.
#pragma once

#include "submission/submission.hpp"

namespace perceptrace {

class Agreement {
 public:
  /// Asks for more than `least_places` where rounding to them would hide an update.
  Agreement(const Exercise& exercise, const Submission& submission, int least_places);

  /// 0.30000000000000004 for 0.3
  static bool within_noise(const Decimal& written, const Decimal& value);
  bool operator()(std::size_t box, const Decimal& written, const Decimal& value) const;

 private:
  const Exercise& exercise_;
  std::vector<int> telling_places_;  // at which each column's updates show
  std::vector<int> least_places_;
  std::vector<int> places_;  // to which each column is written
};

}  // namespace perceptrace
