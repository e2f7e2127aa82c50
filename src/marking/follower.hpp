// Walks down a table, working out each box from the student's own earlier ones.
#pragma once

#include <set>
#include "exercise/pencil.hpp"
#include "marking/agreement.hpp"

namespace perceptrace {

enum class Credit { right, follows, wrong, blank };

/// A box that is wrong, or blank.
struct Fault {
  std::size_t step = 0;
  std::size_t box = 0;
  std::optional<Decimal> written;
  Decimal right;  // from the student's own earlier values
};

/// One step of the table, judged.
struct Followed {
  std::vector<Credit> credits;  // by box
  bool is_new = true;           // No earlier step met this row with these weights.
  std::vector<bool> is_idle;    // by box: it is a 0, or a weight that stays as it was
  bool is_worked = false;
  bool moves = false;  // as the student has it
};

/// Tells work that is new from work that is repeated.
class MetStates {
 public:
  /// Whether this row has not met these weights before. To weights of 0, all rows are one.
  bool is_new(std::size_t row, std::vector<Decimal> weights);

 private:
  std::set<std::vector<Decimal>> met_;
};

struct Judged {
  std::vector<Followed> steps;
  std::vector<Fault> faults;  // in boxes that were filled in
};

/// Judges a table by the right method, or as if these misconceptions were right. Gives nothing once
/// it has more than `most_faults`, and then sets `failed_at` to the step of its first.
std::optional<Judged> follow(const Exercise& exercise, const Submission& submission,
                             const Agreement& agrees,
                             const std::vector<const Misconception*>& wrong = {},
                             std::size_t most_faults = SIZE_MAX, std::size_t* failed_at = nullptr);

}  // namespace perceptrace
