// A list of numbers that are all exact, or all doubles. Whoever reads one may ask for either.
#pragma once

#include <cmath>
#include <stdexcept>
#include <vector>

#include "number/line.hpp"

namespace perceptrace {

enum class Arithmetic { exact, doubles };

/// A number has grown past the largest double.
struct DoubleOverflow : std::overflow_error {
  DoubleOverflow() : std::overflow_error("double overflow") {}
};

/// The shortest decimal that stands for a double.
inline Decimal decimal_of(double value) {
  if (!std::isfinite(value)) throw DoubleOverflow();
  return Decimal::shortest(value);
}

class Numbers {
 public:
  Numbers() = default;
  explicit Numbers(std::vector<Decimal> values) : decimals_(std::move(values)) {}
  explicit Numbers(std::vector<double> values) : is_exact_(false), doubles_(std::move(values)) {}
  /// That many zeros.
  Numbers(Arithmetic arithmetic, std::size_t size)
      : is_exact_(arithmetic == Arithmetic::exact),
        decimals_(is_exact_ ? size : 0),
        doubles_(is_exact_ ? 0 : size) {}

  bool is_exact() const { return is_exact_; }
  Arithmetic arithmetic() const { return is_exact_ ? Arithmetic::exact : Arithmetic::doubles; }
  std::size_t size() const { return is_exact_ ? decimals_.size() : doubles_.size(); }

  Decimal exact(std::size_t i) const { return is_exact_ ? decimals_[i] : decimal_of(doubles_[i]); }
  double real(std::size_t i) const { return is_exact_ ? decimals_[i].to_double() : doubles_[i]; }
  /// Like real(), but quicker and good only for a picture.
  double estimate(std::size_t i) const { return is_exact_ ? decimals_[i].estimate() : doubles_[i]; }
  int sign(std::size_t i) const {
    return is_exact_ ? decimals_[i].sign() : perceptrace::sign(doubles_[i]);
  }
  bool is_finite(std::size_t i) const { return is_exact_ || std::isfinite(doubles_[i]); }

  /// The numbers themselves. The list of the other type is empty.
  const std::vector<Decimal>& decimals() const { return decimals_; }
  const std::vector<double>& doubles() const { return doubles_; }
  std::vector<Decimal> all_exact() const;
  std::vector<double> all_real() const { return is_exact_ ? to_doubles(decimals_) : doubles_; }

  /// Calls `change` with whichever list is in use.
  void visit(const auto& change) { is_exact_ ? change(decimals_) : change(doubles_); }

  [[gnu::always_inline]] void set(std::size_t i, const Decimal& value) {
    if (is_exact_) {
      decimals_[i] = value;
    } else {
      doubles_[i] = value.to_double();
    }
  }
  void set(std::size_t i, std::floating_point auto value) {
    if (is_exact_) {
      decimals_[i] = decimal_of(value);
    } else {
      doubles_[i] = value;
    }
  }
  /// Sets that many, from `first` on, to make(0), make(1) and so on. Each is made in its place,
  /// since a copy would wait for the number that has only just been stored.
  void fill(std::size_t first, std::size_t count, const auto& make) {
    if constexpr (std::is_same_v<decltype(make(0)), Decimal>) {
      for (std::size_t i = 0; i < count; ++i) {
        Decimal& place = decimals_[first + i] = 0;
        new (&place) Decimal(make(i));
      }
    } else {
      for (std::size_t i = 0; i < count; ++i) doubles_[first + i] = make(i);
    }
  }
  /// Keeps its memory, where a new list would not.
  void assign(const std::vector<double>& values) {
    is_exact_ = false;
    decimals_.clear();
    doubles_ = values;
  }
  void copy(std::size_t i, const Numbers& from, std::size_t at) {
    from.is_exact_ ? set(i, from.decimals_[at]) : set(i, from.doubles_[at]);
  }

  bool operator==(const Numbers& other) const {
    if (is_exact_ != other.is_exact_) return all_real() == other.all_real();
    return decimals_ == other.decimals_ && doubles_ == other.doubles_;
  }

 private:
  bool is_exact_ = true;
  std::vector<Decimal> decimals_;
  std::vector<double> doubles_;
};

inline std::vector<Decimal> Numbers::all_exact() const {
  std::vector<Decimal> all = decimals_;
  for (const double value : doubles_) all.push_back(decimal_of(value));
  return all;
}

}  // namespace perceptrace
