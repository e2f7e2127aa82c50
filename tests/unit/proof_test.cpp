#include "catch.hpp"
#include "proof/separability.hpp"

using namespace perceptrace;

namespace {

int separable_functions(unsigned inputs) {
  const unsigned rows = 1U << inputs;
  Dataset data;
  data.x = Matrix(inputs);
  for (unsigned cell = 0; cell < rows * inputs; ++cell)
    data.x.append((cell / inputs >> cell % inputs) & 1U);
  int count = 0;
  for (unsigned function = 0; function < 1U << rows; ++function) {
    data.classes.clear();
    for (unsigned row = 0; row < rows; ++row)
      data.classes.push_back(static_cast<std::int8_t>((function >> row) & 1U));
    count += std::holds_alternative<Separation>(prove(data)) ? 1 : 0;
  }
  return count;
}

}  // namespace

// The counts of threshold functions: OEIS A000609.
TEST_CASE("of the Boolean functions of 2 and 3 inputs, 14 and 104 are separable") {
  CHECK(separable_functions(2) == 14);
  CHECK(separable_functions(3) == 104);
}

TEST_CASE("of the Boolean functions of 4 inputs, 1,882 are separable", "[slow]") {
  CHECK(separable_functions(4) == 1882);
}
