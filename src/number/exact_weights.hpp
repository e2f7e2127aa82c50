// A neuron's weights and bias in exact arithmetic: narrow while that is safe, and wide after.
#pragma once

#include <optional>

#include "number/narrow_weights.hpp"
#include "number/wide_weights.hpp"

namespace perceptrace {

class ExactWeights {
 public:
  using Number = Decimal;
  static const Decimal& number(const Decimal& value) { return value; }

  /// Weights for the given rows, which must outlive them. Steps that are whole multiples of `rate`
  /// are the quickest.
  ExactWeights(const Line& start, const Matrix& rows, const Decimal& rate = 1);

  /// A number with the sign of z = Σ wᵢ·xᵢ + b, for x the given row.
  std::int64_t side(std::size_t row) const { return narrow_ ? narrow_->z(row) : wide_->side(row); }

  /// z itself.
  Decimal z(std::size_t row) const {
    return narrow_ ? narrow_->exact_z(row) : wide_->line().z(rows_->row(row));
  }
  Rough rough_z(std::size_t row) const {
    return narrow_ ? Rough::of(narrow_->exact_z(row)) : wide_->rough_z(row);
  }
  /// While they are narrow, side() is z as a count of units of this many places.
  bool is_narrow() const { return narrow_.has_value(); }
  int z_places() const { return places_ + rows_->places(); }
  /// wᵢ += step·xᵢ for x the given row.
  void add(const Decimal& step, std::size_t row) {
    if (!narrow_ || !narrow_->add(step, row)) widened().add(step, row);
  }
  void add_to_bias(const Decimal& step) {
    if (!narrow_ || !narrow_->add_to_bias(step)) widened().add_to_bias(step);
  }
  /// For in_stretches(). Wide weights give a stretch of no rows.
  Stretch reserve(const Decimal& rate, std::size_t rows) {
    return narrow_ ? narrow_->reserve(rate, rows) : Stretch{};
  }
  /// Adds the other weights and bias to these, and leaves the others at zero.
  void take(ExactWeights& other);

  std::size_t size() const { return rows_->columns(); }
  Decimal x(std::size_t row, std::size_t i) const { return rows_->at(row, i); }
  Decimal weight(std::size_t i) const {
    return narrow_ ? narrow_->weight(i) : wide_->line().weights[i];
  }
  Decimal bias() const { return narrow_ ? narrow_->bias() : wide_->line().bias; }
  Line line() const;
  /// Equal for equal weights, among those reached from one start by multiples of one rate.
  std::uint64_t fingerprint() const;

 private:
  void assign(const Line& line);
  WideWeights& widened();

  const Matrix* rows_;
  int places_;
  std::optional<NarrowWeights> narrow_;
  std::optional<WideWeights> wide_;
};

}  // namespace perceptrace
