// A perceptron and a few rows, which can be run many thousand times a second in a search for
// variants.
#pragma once

#include "model/training.hpp"

namespace perceptrace {

struct Drill {
  /// How a run went.
  struct Tally {
    std::int64_t updates = 0;
    std::int64_t first_clean_epoch = 0;
    bool has_tie = false;
    Line end;
  };

  Perceptron learner;
  std::vector<std::vector<Decimal>> rows;
  std::vector<int> targets;

  /// Gives up once there are more updates than `most_updates`.
  Tally tally(std::int64_t epochs, std::int64_t most_updates = INT64_MAX) const;
};

}  // namespace perceptrace
