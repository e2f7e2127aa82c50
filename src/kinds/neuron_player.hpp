// What the players of learning neurons share: packed weights, and the rows that those get wrong.
#pragma once

#include "kinds/neuron.hpp"
#include "number/packed.hpp"
#include "trace/player.hpp"

namespace perceptrace {

/// `Weights` is ExactWeights or DoubleWeights. The method's first further given is the rate.
template <class Weights>
class NeuronPlayer : public Player {
 public:
  NeuronPlayer(const Model& model, const Dataset& data, const Decimal& rate)
      : model_(model),
        targets_(data.classes),
        weights_(line_of(model.start), data.x, rate),
        rate_(rate) {}

  void write_givens(std::size_t row, Numbers& values) const override {
    const std::size_t inputs = model_.shape.inputs();
    values.fill(0, inputs, [&](std::size_t i) { return weights_.x(row, i); });
    values.set(inputs, targets_[row]);
    write(weights_, model_.method().first_parameter(), values);
    values.set(model_.method().first_extra(), Weights::number(rate_));
  }

  void describe(EpochEnd& end) const override {
    end.parameters = parameters_of(weights_.line());
    end.wrong = count_wrong();
  }
  void describe(Result& result) const override { describe(weights_, result); }

 protected:
  void write(const Weights& weights, Slot first, Numbers& values) const {
    const std::size_t inputs = model_.shape.inputs();
    values.fill(first, inputs + 1,
                [&](std::size_t i) { return i < inputs ? weights.weight(i) : weights.bias(); });
  }

  void describe(const Weights& kept, Result& result) const {
    result.parameters = parameters_of(kept.line());
    for (std::size_t row = 0; row < targets_.size(); ++row) {
      if (is_wrong(kept, row)) result.wrong_rows.push_back(row);
    }
  }

  /// Counts no further than `enough`.
  std::size_t count_wrong(std::size_t enough = SIZE_MAX) const {
    std::size_t wrong = 0;
    for (std::size_t row = 0; row < targets_.size() && wrong < enough; ++row)
      wrong += is_wrong(weights_, row) ? 1 : 0;
    return wrong;
  }

  bool is_wrong(const Weights& weights, std::size_t row) const {
    const int target = targets_[row];
    return answer_of(model_, weights, row, target) != target;
  }

  const Model& model_;
  std::span<const std::int8_t> targets_;
  Weights weights_;
  Decimal rate_;
};

}  // namespace perceptrace
