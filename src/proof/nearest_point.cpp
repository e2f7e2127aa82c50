// Wolfe's method keeps a "corral" of affinely independent points and a mixture of them. It adds the
// point that lies furthest behind the mixture, then moves towards the nearest point of the corral's
// affine hull, dropping any point whose share runs out on the way. It runs first in doubles, which
// are quick and nearly always end on the right corral, and then goes on from there exactly.
#include "proof/nearest_point.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "number/kernels.hpp"
#include "number/line.hpp"

namespace perceptrace {
namespace {

template <class Number>
using Vector = std::vector<Number>;
template <class Number>
using Square = std::vector<Vector<Number>>;

/// The search in doubles. Points are shrunk to about length 1, which moves no share.
struct Rough {
  using Number = double;
  const Matrix& points;
  double shrink = 1;

  Vector<double> point(std::size_t index) const {
    const double* first = points.estimates().data() + index * points.columns();
    Vector<double> cells(first, first + points.columns());
    for (double& cell : cells) cell *= shrink;
    return cells;
  }
  double along(const Vector<double>& direction, std::size_t index) const {
    const std::size_t size = points.columns();
    return shrink * kernels::dot(direction.data(), points.estimates().data() + index * size, size);
  }
  static double eliminate(double cell, double pivot, double row, double column, double /*last*/) {
    return cell - row * column / pivot;
  }
  static double divide(double top, double bottom) { return top / bottom; }
  static double common_denominator(double /*last_pivot*/) { return 1; }
  static bool is_pivot(double value) { return value > 1e-15; }
  static bool is_behind(double reach, double length) { return reach < length * (1 - 1e-9) - 1e-24; }
  static void tidy(Vector<double>& shares) {
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= total;
  }
};

/// The search in whole numbers. Bareiss's elimination keeps every entry whole.
struct Exact {
  using Number = Decimal;
  const Matrix& points;

  Vector<Decimal> point(std::size_t index) const {
    Vector<Decimal> cells = points.row(index);
    for (Decimal& cell : cells) cell = (cell * Decimal::power_of_ten(points.places())).rounded(0);
    return cells;
  }
  Decimal along(const Vector<Decimal>& direction, std::size_t index) const {
    return dot(direction, points.row(index)) * Decimal::power_of_ten(points.places());
  }
  static Decimal eliminate(const Decimal& cell, const Decimal& pivot, const Decimal& row,
                           const Decimal& column, const Decimal& last) {
    return whole_quotient(cell * pivot - row * column, last);
  }
  static Decimal divide(const Decimal& top, const Decimal& bottom) {
    return whole_quotient(top, bottom);
  }
  static Decimal common_denominator(const Decimal& last_pivot) { return last_pivot; }
  static bool is_pivot(const Decimal& value) { return value.sign() > 0; }
  static bool is_behind(const Decimal& reach, const Decimal& length) { return reach < length; }
  static void tidy(Vector<Decimal>& shares) {
    Decimal divisor = 0;
    for (const Decimal& share : shares) divisor = common_divisor(divisor, share);
    for (Decimal& share : shares) share = whole_quotient(share, divisor);
  }
};

template <class Way>
class Search {
 public:
  using Number = typename Way::Number;

  /// Starts from an even mixture of these points.
  Search(Way way, const std::vector<std::size_t>& start) : way_(way) {
    for (const std::size_t index : start) admit(index, 1);
  }

  /// Returns whether it reached the nearest point, and did not just run out of rounds or precision.
  bool run(std::size_t rounds) {
    for (; rounds > 0 && settle(); --rounds) {
      const std::optional<std::size_t> behind = furthest_behind();
      if (!behind) return true;
      if (std::find(corral_.begin(), corral_.end(), *behind) != corral_.end()) return false;
      admit(*behind, 0);
    }
    return false;
  }

  const std::vector<std::size_t>& corral() const { return corral_; }
  const Vector<Number>& shares() const { return shares_; }
  Number total() const { return std::accumulate(shares_.begin(), shares_.end(), Number(0)); }
  Vector<Number> sum() const {
    Vector<Number> sum(way_.points.columns());
    for (std::size_t k = 0; k < corral_.size(); ++k) {
      for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += shares_[k] * members_[k][i];
    }
    return sum;
  }

 private:
  void admit(std::size_t index, const Number& share) {
    corral_.push_back(index);
    shares_.push_back(share);
    members_.push_back(way_.point(index));
    products_.emplace_back();
    for (const Vector<Number>& member : members_)
      products_.back().push_back(dot(member, members_.back()) + 1);
  }

  void drop(std::size_t k) {
    const auto erase = [k](auto& items) {
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(k));
    };
    for (std::size_t later = k + 1; later < products_.size(); ++later) erase(products_[later]);
    erase(corral_);
    erase(shares_);
    erase(members_);
    erase(products_);
  }

  /// The shares, up to a positive factor, of the nearest point in the corral's affine hull. They
  /// solve Σⱼ (pᵢ·pⱼ + 1)·aⱼ = 1. The system is symmetric, so only its lower half is kept.
  std::optional<Vector<Number>> affine_shares() const {
    Square<Number> half = products_;
    const std::size_t size = half.size();
    Vector<Number> right(size, 1);
    Number last = 1;
    for (std::size_t k = 0; k < size; ++k) {
      const Number& pivot = half[k][k];
      if (!Way::is_pivot(pivot)) return std::nullopt;
      for (std::size_t i = k + 1; i < size; ++i) {
        for (std::size_t j = k + 1; j <= i; ++j) {
          half[i][j] = Way::eliminate(half[i][j], pivot, half[i][k], half[j][k], last);
        }
        right[i] = Way::eliminate(right[i], pivot, half[i][k], right[k], last);
      }
      last = pivot;
    }
    Vector<Number> shares(size);
    for (std::size_t left = size; left > 0; --left) {
      const std::size_t k = left - 1;
      Number rest = right[k] * Way::common_denominator(last);
      for (std::size_t j = k + 1; j < size; ++j) rest += -(half[j][k] * shares[j]);
      shares[k] = Way::divide(rest, half[k][k]);
    }
    return shares;
  }

  /// Moves to the nearest point that the corral, or a part of it, can mix.
  bool settle() {
    while (!corral_.empty()) {
      std::optional<Vector<Number>> found = affine_shares();
      if (!found) return false;
      Vector<Number>& goal = *found;
      std::optional<std::size_t> first_out;
      for (std::size_t k = 0; k < goal.size(); ++k) {
        if (goal[k] > 0) continue;
        if (!first_out || shares_[k] * goal[*first_out] > shares_[*first_out] * goal[k])
          first_out = k;
      }
      if (!first_out) {
        shares_ = std::move(goal);
        Way::tidy(shares_);
        return true;
      }
      const Number stay = -goal[*first_out];
      const Number move = shares_[*first_out];
      for (std::size_t k = 0; k < goal.size(); ++k) shares_[k] = shares_[k] * stay + goal[k] * move;
      drop(*first_out);
      if (total() > 0) Way::tidy(shares_);
    }
    return false;
  }

  /// The mixture is the nearest point if no point lies on the origin's side of it.
  std::optional<std::size_t> furthest_behind() const {
    const Vector<Number> direction = sum();
    const Number length = dot(direction, direction);
    if (length == 0) return std::nullopt;
    std::size_t furthest = 0;
    Number least = way_.along(direction, 0);
    for (std::size_t index = 1; index < way_.points.rows(); ++index) {
      Number reach = way_.along(direction, index);
      if (reach < least) {
        least = std::move(reach);
        furthest = index;
      }
    }
    if (!Way::is_behind(least * total(), length)) return std::nullopt;
    return furthest;
  }

  Way way_;
  std::vector<std::size_t> corral_;
  Vector<Number> shares_;
  Square<Number> members_;
  Square<Number> products_;  // pᵢ·pⱼ + 1, for j ≤ i
};

}  // namespace

Mixture nearest_to_origin(const Matrix& points) {
  double largest = 1;
  for (const double cell : points.estimates()) largest = std::max(largest, std::abs(cell));
  Search rough(Rough{points, 1 / largest}, {0});
  rough.run(1000 + 100 * points.columns());

  // Doubles can mistake dependent points for independent ones. One point alone never is.
  for (std::vector<std::size_t> start = rough.corral();; start.pop_back()) {
    if (start.empty()) start = {0};
    Search exact(Exact{points}, start);
    if (!exact.run(SIZE_MAX)) continue;
    Mixture mixture{exact.corral(), exact.shares(), exact.sum(), exact.total()};
    for (Decimal& cell : mixture.sum) cell = cell * Decimal::power_of_ten(-points.places());
    return mixture;
  }
}

}  // namespace perceptrace
