// Makes rows from a recipe and a seed, drawing as the NumPy code in docs/lessons.md does.
#pragma once

#include "json/field.hpp"
#include "number/matrix.hpp"

namespace perceptrace {

class Random;

/// Inputs and targets, as they were written or drawn.
struct Rows {
  Matrix x;
  Matrix targets;
};

const Words& generator_names();
/// `recipe` is the member of `data` that has one of those names. Targets are 0, 1 and so on.
Rows generate(const Field& recipe, std::size_t classes, Random& random);

/// Draws from {"uniform": [low, high], "places": 2}.
std::vector<Decimal> draw_uniform(const Field& field, std::size_t count, Random& random);

}  // namespace perceptrace
