// Runs the perceptron's rule on packed numbers, with its batch, its pocket and its decay.
#include "kinds/neuron_player.hpp"
#include "kinds/perceptron.hpp"
#include "number/stretches.hpp"

namespace perceptrace {
namespace {

/// Returns the count of mistakes.
template <class Weights>
[[gnu::flatten]] std::int64_t learn_rows(Weights& weights, Weights& corrected, RowOrder order,
                                         std::span<const std::int8_t> targets,
                                         typename Weights::Number rate, Rule rule) {
  const PackedNeuron neuron(weights);
  PackedNeuron changed(corrected);
  std::int64_t mistakes = 0;
  for (const std::uint32_t row : order) {
    const int target = targets[row];
    if (learn(neuron, changed, PackedRow{row}, target, rate, rule).error != 0) ++mistakes;
  }
  return mistakes;
}

template <class Weights>
class PerceptronPlayer final : public NeuronPlayer<Weights> {
  using Base = NeuronPlayer<Weights>;
  using Base::model_;
  using Base::rate_;
  using Base::targets_;
  using Base::weights_;

 public:
  PerceptronPlayer(const Perceptron& learner, const Model& model, const Dataset& data)
      : Base(model, data, learner.rate), learner_(learner) {
    if (learner.batch)
      total_.emplace(Line{std::vector<Decimal>(data.x.columns()), 0}, data.x, rate_);
    if (learner.batch) batch_ = {weights_, *total_};
    if (learner.keep == Keep::best) pocket_ = {weights_, this->count_wrong()};
  }

  void write_givens(std::size_t row, Numbers& values) const override {
    Base::write_givens(row, values);
    if (total_) this->write(*total_, model_.method().totals[0], values);
  }

  void meet(Step& step) override {
    const auto row = static_cast<std::uint32_t>(step.at.row);
    step.updated = step.mistake = learn_from({&row, 1}) > 0;
    step.pocketed = step.moved(model_) ? offer_to_pocket() : std::nullopt;
  }

  std::int64_t pass(RowOrder order) override {
    if (total_) return learn_from(order);
    std::int64_t mistakes = 0;
    if (pocket_) {
      for (const std::uint32_t& row : order) {
        if (learn_from({&row, 1}) == 0) continue;
        ++mistakes;
        offer_to_pocket();
      }
      return mistakes;
    }
    in_stretches(weights_, rate_, order, [&](auto& weights, const auto& rate, RowOrder rows) {
      mistakes += learn_rows(weights, weights, rows, targets_, rate, learner_.rule);
    });
    return mistakes;
  }

  std::optional<Stop> end_epoch(std::int64_t epoch, std::int64_t mistakes) override {
    ended_in_batch_ = total_ && mistakes > 0;
    if (ended_in_batch_) {
      batch_->before = weights_;
      batch_->total = *total_;
      weights_.take(*total_);
      batch_->pocketed = offer_to_pocket();
    }
    if (learner_.decay) last_rate_ = std::exchange(rate_, learner_.decay->after(epoch, rate_));
    return mistakes == 0 ? std::optional(Stop::converged) : std::nullopt;
  }

  bool write_batch(Numbers& values) const override {
    if (!ended_in_batch_) return false;
    this->write(batch_->before, model_.method().first_parameter(), values);
    this->write(batch_->total, model_.method().totals[0], values);
    return true;
  }

  void describe(EpochEnd& end) const override {
    end.parameters = parameters_of(weights_.line());
    end.wrong = end.mistakes == 0 ? 0 : this->count_wrong();
    if (ended_in_batch_) end.pocketed = batch_->pocketed;
    end.rate = last_rate_;
    if (last_rate_ && *last_rate_ != rate_) end.next_rate = rate_;
  }

  void describe(Result& result) const override {
    Base::describe(pocket_ ? pocket_->best : weights_, result);
    if (pocket_) result.last = parameters_of(weights_.line());
  }

  std::optional<std::uint64_t> fingerprint() const override {
    if (learner_.decay) return std::nullopt;
    return weights_.fingerprint();
  }

 private:
  /// The first weights to get the fewest rows wrong.
  struct Pocket {
    Weights best;
    std::size_t wrong;
  };
  struct Batch {
    Weights before;
    Weights total;
    std::optional<std::size_t> pocketed;
  };

  std::int64_t learn_from(RowOrder rows) {
    return learn_rows(weights_, total_ ? *total_ : weights_, rows, targets_, Weights::number(rate_),
                      learner_.rule);
  }

  /// Returns how many rows the weights get wrong, if that is a new best.
  std::optional<std::size_t> offer_to_pocket() {
    if (!pocket_) return std::nullopt;
    const std::size_t wrong = this->count_wrong(pocket_->wrong);
    if (wrong >= pocket_->wrong) return std::nullopt;
    pocket_ = {weights_, wrong};
    return wrong;
  }

  const Perceptron& learner_;
  std::optional<Decimal> last_rate_;  // of the epoch that has just ended, where it decays
  std::optional<Weights> total_;      // of the epoch's corrections, in batch mode
  std::optional<Batch> batch_;        // the latest
  bool ended_in_batch_ = false;
  std::optional<Pocket> pocket_;
};

}  // namespace

std::unique_ptr<Player> perceptron_player(const Perceptron& learner, const Model& model,
                                          const Dataset& data) {
  if (learner.arithmetic == Arithmetic::doubles)
    return std::make_unique<PerceptronPlayer<DoubleWeights>>(learner, model, data);
  return std::make_unique<PerceptronPlayer<ExactWeights>>(learner, model, data);
}

}  // namespace perceptrace
