// Runs the dual perceptron's rule on numbers.
#include "kinds/kernel.hpp"
#include "number/packed.hpp"

namespace perceptrace {
namespace {

/// The αⱼ and the bias, with an estimate of every row's sum kept up to date. So a right answer
/// costs next to nothing, and a mistake one line of the Gram matrix.
class DualWeights {
 public:
  explicit DualWeights(const Examples& examples)
      : examples_(examples),
        dual_{std::vector<Decimal>(examples.t.size()), 0},
        sums_(examples.t.size()) {
    for (std::size_t row = 0; row < sums_.size(); ++row)
      doubts_.push_back(examples.doubt(examples.point(row)));
    constexpr std::size_t most_kept = 4000;  // The whole matrix then takes 128 MB.
    gram_.resize(sums_.size() <= most_kept ? sums_.size() : 0);
  }

  int side(std::size_t row) const {
    const double z = sums_[row] + bias_;
    if (is_clear_of_zero(z, bias_, doubt_ * doubts_[row], updates_)) return sign(z);
    return examples_.side(dual_, examples_.x, row);
  }

  void add(const Decimal& step, std::size_t j) {
    dual_.weights[j] += step;
    doubt_ += step.estimate() * doubts_[j];
    ++updates_;
    std::vector<double> unkept;
    std::vector<double>& line = gram_.empty() ? unkept : gram_[j];
    line.reserve(sums_.size());
    while (line.size() < sums_.size())
      line.push_back(examples_.estimate(j, examples_.point(line.size())));
    kernels::add(sums_.data(), step.estimate() * examples_.t[j], line.data(), line.size());
  }
  void add_to_bias(const Decimal& step) { bias_ = (dual_.bias += step).estimate(); }

  Parameters parameters() const { return parameters_of(dual_); }

 private:
  const Examples& examples_;
  Line dual_;
  double bias_ = 0;
  std::vector<double> sums_;
  std::vector<double> doubts_;
  double doubt_ = 0;  // Σ αⱼ × doubts_[j]
  std::size_t updates_ = 0;
  std::vector<std::vector<double>> gram_;  // the lines that have been needed
};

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
      model_.is_rounded ? values.set(slot++, plan_.examples.between<double>(j, data_.x, row))
                        : values.set(slot++, plan_.examples.between<Decimal>(j, data_.x, row));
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
  DualWeights weights_;
};

}  // namespace

std::unique_ptr<Player> kernel_player(const KernelPlan& plan, const Model& model,
                                      const Dataset& data) {
  return std::make_unique<KernelPlayer>(plan, model, data);
}

}  // namespace perceptrace
