// Lets a rule that is written as in a textbook, with `dot(w, x) + b` and `w += step * x`, run on
// weights that are packed for speed. Those know their rows, so x is just a row's index.
#pragma once

#include <cstddef>
#include <utility>

namespace perceptrace {

struct PackedRow {
  std::size_t index;

  /// step * x, not yet worked out
  template <class Number>
  struct Multiple {
    Number step;
    std::size_t row;
  };
  template <class Number>
  friend Multiple<Number> operator*(Number step, PackedRow x) {
    return {std::move(step), x.index};
  }
};

/// `Store` is ExactWeights, DoubleWeights, RegisterWeights or anything with their three operations.
template <class Store>
struct PackedNeuron {
  struct Bias {
    Store& store;
    void operator+=(const auto& step) const { store.add_to_bias(step); }
  };
  /// w·x, not yet worked out. With the bias it gives a number that has the sign of z.
  struct Product {
    Store& store;
    std::size_t row;
    auto operator+(const Bias& /*bias*/) const { return store.side(row); }
  };
  struct Weights {
    Store& store;
    void operator+=(const auto& change) const { store.add(change.step, change.row); }
    friend Product dot(const Weights& w, PackedRow x) { return {w.store, x.index}; }
  };

  explicit PackedNeuron(Store& store) : weights{store}, bias{store} {}

  Weights weights;
  Bias bias;
};

}  // namespace perceptrace
