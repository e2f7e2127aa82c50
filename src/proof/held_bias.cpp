// Each row asks for p·(w, b) > 0, as in separability.cpp, or for ≥ 0 if a tie gets it right. Where
// some rows mix to zero, every one of them must be a tie. If one of them may not be, there is no
// room. Otherwise each tie fixes a weight, and the question is asked again with fewer.
#include "proof/held_bias.hpp"

#include "proof/nearest_point.hpp"

namespace perceptrace {
namespace {

struct Demand {
  std::vector<Decimal> point;
  bool may_tie;

  bool is_zero() const { return dot(point, point) == 0; }
};

/// Any positive multiple of the bias will do, since the weights can be scaled to match. One more
/// point, (0, …, 0, 1), keeps that multiple positive.
std::vector<Demand> demands_of(const Dataset& data, const Decimal& bias, AtZero at_zero) {
  std::vector<Demand> demands;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    const bool fires = data.classes[row] > 0;
    std::vector<Decimal> point = data.x.row(row);
    point.emplace_back(bias.sign());
    for (Decimal& cell : point) cell = fires ? cell : -cell;
    demands.push_back({point, at_zero == (fires ? AtZero::fire : AtZero::rest)});
  }
  demands.push_back({std::vector<Decimal>(data.x.columns()), false});
  demands.back().point.emplace_back(1);
  return demands;
}

/// The same direction in the smallest whole numbers.
void reduce(std::vector<Decimal>& point) {
  int places = 0;
  for (const Decimal& cell : point) places = std::max(places, cell.places());
  Decimal divisor = 0;
  for (Decimal& cell : point) {
    cell = (cell * Decimal::power_of_ten(places)).trimmed();
    divisor = common_divisor(divisor, abs(cell));
  }
  for (Decimal& cell : point) cell = divisor == 0 ? cell : whole_quotient(cell, divisor);
}

/// Takes tie·(w, b) = 0 as given, and uses it to rid every demand of one weight.
void substitute(const std::vector<Decimal>& tie, std::vector<Demand>& demands) {
  std::size_t pivot = 0;
  while (tie[pivot] == 0) ++pivot;
  for (Demand& demand : demands) {
    const Decimal share = demand.point[pivot] * tie[pivot].sign();
    for (std::size_t i = 0; i < tie.size(); ++i)
      demand.point[i] = demand.point[i] * abs(tie[pivot]) - tie[i] * share;
    reduce(demand.point);
  }
}

}  // namespace

Room room_with_bias(const Dataset& data, const Decimal& bias, AtZero at_zero) {
  std::vector<Demand> demands = demands_of(data, bias, at_zero);
  for (Room room = Room::some;; room = Room::only_on_ties) {
    std::erase_if(demands, [](const Demand& demand) { return demand.may_tie && demand.is_zero(); });
    Matrix points(data.x.columns() + 1, demands.size());
    for (const Demand& demand : demands) {
      if (demand.is_zero()) return Room::none;
      for (const Decimal& cell : demand.point) points.append(cell);
    }
    const Mixture nearest = nearest_to_origin(points);
    if (dot(nearest.sum, nearest.sum) > 0) return room;
    for (const std::size_t index : nearest.points) {
      if (!demands[index].may_tie) return Room::none;
    }
    for (const std::size_t index : nearest.points) {
      const Demand tie = demands[index];
      if (!tie.is_zero()) substitute(tie.point, demands);
    }
  }
}

}  // namespace perceptrace
