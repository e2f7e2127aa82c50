// Write each row as p = ±(x, 1), with + for the firing class. A line separates the rows just when
// every p·(w, b) > 0. So look at the point v of the hull of all p that is nearest to the origin. If
// v is not 0, it is the line with the widest margin, and |v| is that margin. If v is 0, the mixture
// that makes it is the contradiction.
#include "proof/separability.hpp"

#include <stdexcept>
#include <unordered_map>

#include "message/message.hpp"
#include "proof/nearest_point.hpp"

namespace perceptrace {
namespace {

int sign_of_class(const Dataset& data, std::size_t row) { return data.classes[row] > 0 ? 1 : -1; }

Matrix signed_rows(const Dataset& data) {
  Matrix points(data.x.columns() + 1, data.rows() + 1);
  for (std::size_t row = 0; row < data.rows(); ++row) {
    const int sign = sign_of_class(data, row);
    for (std::size_t i = 0; i < data.x.columns(); ++i) points.append(data.x.at(row, i) * sign);
    points.append(sign);
  }
  return points;
}

/// Two rows with the same inputs and different targets: the plainest contradiction there is.
std::vector<Contradiction::Entry> clashing_twins(const Dataset& data) {
  std::unordered_map<std::uint64_t, std::size_t> first_with;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    std::uint64_t fingerprint = 0;
    for (const Decimal& cell : data.x.row(row))
      fingerprint = mix(fingerprint, cell.low_bits(data.x.places()));
    const std::size_t twin = first_with.emplace(fingerprint, row).first->second;
    if (data.classes[twin] != data.classes[row] && data.x.row(twin) == data.x.row(row)) {
      return {{twin, 1}, {row, 1}};
    }
  }
  return {};
}

Contradiction checked_contradiction(const Dataset& data, std::vector<Contradiction::Entry> rows) {
  std::sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) { return a.row < b.row; });
  Contradiction firing{rows, 0, std::vector<Decimal>(data.x.columns())};
  Contradiction resting = firing;
  for (const auto& [row, times] : rows) {
    Contradiction& side = sign_of_class(data, row) > 0 ? firing : resting;
    if (times.sign() <= 0) throw std::logic_error("a count in the proof is not positive");
    side.count += times;
    data.x.add_row_to(side.sum, times, row);
  }
  if (firing.count != resting.count || firing.sum != resting.sum) {
    throw std::logic_error("the two sides of the proof differ");
  }
  return firing;
}

/// Whether every row is strictly on its side, with a squared margin of at least `wanted`.
bool separates(const std::vector<Decimal>& line, const Matrix& points, const Decimal& wanted) {
  const Decimal needed = wanted * dot(line, line);
  for (std::size_t row = 0; row < points.rows(); ++row) {
    const Decimal reach = dot(line, points.row(row));
    if (reach.sign() <= 0 || reach * reach < needed) return false;
  }
  return true;
}

Separation checked_separation(const Matrix& points, const Mixture& nearest) {
  const Decimal length = dot(nearest.sum, nearest.sum);  // |v|² = length ÷ total²
  const Decimal total_squared = nearest.total * nearest.total;
  const Decimal margin_squared = ratio(length, total_squared, 20);
  Decimal radius_squared = 0;
  for (std::size_t row = 0; row < points.rows(); ++row) {
    const std::vector<Decimal> point = points.row(row);
    radius_squared = std::max(radius_squared, dot(point, point));
  }

  // v ÷ |v|² gives the nearest rows z = ±1. Rounded finely enough, it is bound to pass.
  const Decimal wanted = margin_squared * Decimal::of_units(9801, 4);
  for (int places = 0; places < 4 * points.places() + 10'000; places += 1 + places / 8) {
    std::vector<Decimal> line;
    for (const Decimal& cell : nearest.sum)
      line.push_back(quotient(cell * nearest.total, length, places));
    if (!separates(line, points, wanted)) continue;
    return {{{line.begin(), line.end() - 1}, line.back()},
            square_root(margin_squared, 6),
            square_root(radius_squared, 6),
            whole_quotient(radius_squared * total_squared, length)};
  }
  throw std::logic_error("the line of the proof does not separate the rows");
}

}  // namespace

Proof prove(const Dataset& data) {
  if (data.has_many_classes()) throw Error(message("proof.many_classes", data.class_count()));
  if (data.classes.empty()) throw Error(message("proof.needs_classes"));
  if (auto twins = clashing_twins(data); !twins.empty()) return checked_contradiction(data, twins);
  if (std::min(data.rows(), data.x.columns()) > max_proof_size) {
    throw Error(message("proof.too_large", data.rows(), data.x.columns(), max_proof_size));
  }
  const Matrix points = signed_rows(data);
  const Mixture nearest = nearest_to_origin(points);
  if (dot(nearest.sum, nearest.sum) > 0) return checked_separation(points, nearest);
  std::vector<Contradiction::Entry> rows;
  for (std::size_t k = 0; k < nearest.points.size(); ++k) {
    rows.push_back({nearest.points[k], nearest.shares[k]});
  }
  return checked_contradiction(data, rows);
}

bool is_quick_to_prove(const Dataset& data) {
  const Matrix& x = data.x;
  if (data.classes.empty() || x.rows() > 2000 || std::min(x.rows(), x.columns()) > 20 ||
      x.rows() * x.columns() > 20'000 || x.places() > 40)
    return false;
  return std::all_of(x.estimates().begin(), x.estimates().end(),
                     [](double cell) { return std::abs(cell) < 1e40; });
}

Coverage coverage(const Perceptron& learner) {
  if (!learner.start.is_zero()) return Coverage::start;
  if (!learner.rule.learn_bias) return Coverage::bias;
  if (learner.decay) return Coverage::decay;
  if (learner.batch) return Coverage::batch;
  if (learner.margin.value_or(0) > 0) return Coverage::margin;
  // A tie's error is then half that of a mistake.
  const bool may_tie = learner.rule.at_zero == AtZero::undecided || learner.margin;
  if (may_tie && learner.rule.update == Update::error && learner.rule.labels.rest != 0)
    return Coverage::uneven;
  return learner.arithmetic == Arithmetic::exact ? Coverage::covered : Coverage::doubles;
}

}  // namespace perceptrace
