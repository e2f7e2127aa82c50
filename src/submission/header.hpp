// What each column of a student's table holds.
#pragma once

#include "submission/vocabulary.hpp"

namespace perceptrace {

/// Of one name in a heading.
struct Meaning {
  enum class Is { nothing, epoch, row, step, given, box };
  Is is = Is::nothing;
  std::size_t first = 0;  // given or box
  std::size_t count = 1;  // of boxes
  bool is_vector = false;
  bool is_threshold = false;  // and so minus the bias
  std::size_t column = 0;
  Name name;
};

/// In the order of the columns. A column has several where its heading has.
std::vector<Meaning> meanings_of(const Words& head, const Vocabulary& vocabulary);

}  // namespace perceptrace
