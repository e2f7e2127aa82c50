// Runs the dual perceptron's rule on numbers.
#include "kinds/kernel.hpp"
#include "number/packed.hpp"

namespace perceptrace {
namespace {

/// The αⱼ and the bias, with every row's sum kept up to date. So a right answer costs next to
/// nothing, and a mistake one line of the Gram matrix.
template <class Number>
class DualWeights {
 public:
  explicit DualWeights(const Examples& examples)
      : examples_(examples), alphas_(examples.t.size()), sums_(alphas_.size()) {}

  int side(std::size_t row) const {
    const Number z = sums_[row] + number(bias_);
    if constexpr (std::is_same_v<Number, double>) {
      // Doubles that are added in another order round otherwise, so a close call is made afresh.
      if (std::abs(z) <= 1e-7 * total_.estimate()) {
        return sign(dual_z(to_doubles(alphas_), number(bias_), examples_,
                           [&](std::size_t j) { return examples_.gram<double>(j, row); }));
      }
    }
    return sign(z);
  }

  void add(const Decimal& step, std::size_t j) {
    alphas_[j] += step;
    total_ += step;
    const Number signed_step = number(step * examples_.t[j]);
    for (std::size_t row = 0; row < sums_.size(); ++row)
      sums_[row] += examples_.gram<Number>(j, row) * signed_step;
  }
  void add_to_bias(const Decimal& step) { bias_ += step; }

  Parameters parameters() const { return parameters_of({alphas_, bias_}); }

 private:
  static Number number(const Decimal& value) {
    if constexpr (std::is_same_v<Number, double>) {
      return value.to_double();
    } else {
      return value;
    }
  }

  const Examples& examples_;
  std::vector<Decimal> alphas_;
  Decimal bias_;
  Decimal total_;  // of the αⱼ
  std::vector<Number> sums_;
};

template <class Number>
class KernelPlayer final : public Player {
 public:
  KernelPlayer(const KernelPlan& plan, const Model& model, const Dataset& data)
      : plan_(plan), model_(model), data_(data), weights_(plan.examples) {}

  void write_givens(std::size_t row, Numbers& values) const override {
    std::size_t slot = 0;
    for (const Decimal& cell : data_.x.row(row)) values.set(slot++, cell);
    values.set(slot++, data_.classes[row]);
    for (const Decimal& parameter : weights_.parameters().all_exact())
      values.set(slot++, parameter);
    values.set(slot++, plan_.rate);
    for (std::size_t j = 0; j < data_.rows(); ++j) {
      values.set(slot++, plan_.examples.template gram<Number>(j, row));
      values.set(slot++, j == row ? 1 : 0);
    }
  }

  void meet(Step& step) override {
    PackedNeuron neuron(weights_);
    const PackedRow row{step.at.row};
    const int target = data_.classes[row.index];
    step.updated = step.mistake =
        learn_dual(neuron, row, row, target, plan_.rate, plan_.rule).error != 0;
  }

  std::optional<Stop> end_epoch(std::int64_t /*epoch*/, std::int64_t mistakes) override {
    return mistakes == 0 ? std::optional(Stop::converged) : std::nullopt;
  }

  void describe(EpochEnd& end) const override {
    end.parameters = weights_.parameters();
    end.wrong = wrong_rows().size();
  }

  void describe(Result& result) const override {
    result.parameters = weights_.parameters();
    result.wrong_rows = wrong_rows();
  }

 private:
  std::vector<std::size_t> wrong_rows() const {
    std::vector<std::size_t> wrong;
    for (std::size_t row = 0; row < data_.rows(); ++row) {
      const int target = data_.classes[row];
      if (step_function(weights_.side(row), model_.at_zero, model_.labels, target) != target)
        wrong.push_back(row);
    }
    return wrong;
  }

  const KernelPlan& plan_;
  const Model& model_;
  const Dataset& data_;
  DualWeights<Number> weights_;
};

}  // namespace

Examples::Examples(Kernel kernel, Matrix x, std::vector<int> t)
    : kernel(std::move(kernel)), x(std::move(x)), t(std::move(t)) {
  for (std::size_t j = 0; j < this->t.size(); ++j) lengths_.push_back(this->x.dot(j, this->x, j));
}

std::unique_ptr<Player> kernel_player(const KernelPlan& plan, const Model& model,
                                      const Dataset& data) {
  if (plan.examples.kernel.gamma) return std::make_unique<KernelPlayer<double>>(plan, model, data);
  return std::make_unique<KernelPlayer<Decimal>>(plan, model, data);
}

}  // namespace perceptrace
