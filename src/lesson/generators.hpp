// Makes rows from a recipe and a seed, drawing as the NumPy code in docs/lessons.md does.
#pragma once

#include "lesson/field.hpp"
#include "number/matrix.hpp"

namespace perceptrace {

class Random;

/// Inputs and targets, as they were written or drawn.
struct Rows {
  Matrix x;
  Matrix targets;
};

const Words& generator_names();
/// `recipe` is the member of `data` that has one of those names. Targets are 0 and 1.
Rows generate(const Field& recipe, Random& random);

/// A number that a draw starts from, small enough for a double to keep its places.
double read_drawable(const Field& field);
int read_places(const Fields& fields);

}  // namespace perceptrace
