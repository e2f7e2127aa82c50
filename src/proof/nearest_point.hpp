// The point of a convex hull that is nearest to the origin, found exactly (Wolfe, 1976).
#pragma once

#include <vector>

#include "number/matrix.hpp"

namespace perceptrace {

/// Some of the points, with a positive whole share for each. Their weighted mean is the answer.
struct Mixture {
  std::vector<std::size_t> points;
  std::vector<Decimal> shares;
  std::vector<Decimal> sum;  // Σ share·point
  Decimal total;             // Σ share
};

/// The points are the rows of the matrix.
Mixture nearest_to_origin(const Matrix& points);

}  // namespace perceptrace
