// Can a line separate these rows? Either answer comes with a proof that has been checked exactly.
#pragma once

#include <variant>

#include "lesson/lesson.hpp"

namespace perceptrace {

/// Every row lies strictly on its side of `line`. Lengths count the bias as a weight on input 1.
struct Separation {
  Line line;       // in few digits, with at least 99% of the widest margin
  Decimal margin;  // γ, the widest margin, to 6 digits
  Decimal radius;  // R, the length of the longest row, to 6 digits
  Decimal bound;   // Novikoff's ⌊(R/γ)²⌋, exactly
};

/// With these counts, both classes have the same total count and the same sum of inputs.
struct Contradiction {
  struct Entry {
    std::size_t row;
    Decimal times;
  };
  std::vector<Entry> rows;
  Decimal count;             // on each side
  std::vector<Decimal> sum;  // on each side
};

using Proof = std::variant<Separation, Contradiction>;

/// The exact finish solves a system with one unknown for each input, or each row if they are fewer.
constexpr std::size_t max_proof_size = 150;

/// Throws an Error unless each row has one label and the data is within max_proof_size.
Proof prove(const Dataset& data);

/// Whether a proof would be instant, and so can be made without being asked for.
bool is_quick_to_prove(const Dataset& data);

/// Whether Novikoff's bound caps this learner's mistakes, and if not, why not.
enum class Coverage { covered, start, bias, decay, batch, margin, uneven, doubles };
Coverage coverage(const Perceptron& learner);

}  // namespace perceptrace
