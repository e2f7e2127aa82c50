// Runs the perceptron's rule on packed numbers, with its batch, its decay, the rows that it picks
// and the weights that it keeps.
#include <set>
#include "kinds/neuron_player.hpp"
#include "kinds/perceptron.hpp"
#include "number/averaging.hpp"
#include "number/random.hpp"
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

std::vector<std::size_t> rows_wrong_by(const Mean& mean, const Model& model, const Matrix& x,
                                       std::span<const std::int8_t> targets) {
  const std::vector<int> labels = neuron_labels(model, mean, x, targets);
  std::vector<std::size_t> wrong;
  for (std::size_t row = 0; row < labels.size(); ++row) {
    if (labels[row] != targets[row]) wrong.push_back(row);
  }
  return wrong;
}

template <class Weights>
class PerceptronPlayer final : public NeuronPlayer<Weights> {
  using Base = NeuronPlayer<Weights>;
  using Base::model_;
  using Base::rate_;
  using Base::targets_;
  using Base::weights_;

 public:
  PerceptronPlayer(const Perceptron& learner, const Model& model, const Lesson& lesson)
      : Base(model, lesson.data, learner.rate),
        learner_(learner),
        rows_(lesson.data.x),
        epoch_length_(static_cast<std::int64_t>(lesson.first_order.size())),
        sees_all_(lesson.visits_every_row()) {
    const Dataset& data = lesson.data;
    if (learner.batch)
      total_.emplace(Line{std::vector<Decimal>(data.x.columns()), 0}, data.x, rate_);
    if (learner.batch) batch_ = {weights_, *total_};
    if (learner.keep == Keep::best) pocket_ = {weights_, this->count_wrong()};
    if (learner.keep == Keep::average) averaging_.emplace(data.x, rate_);
    if (learner.margin) margin_ = Weights::number(*learner.margin);
    if (learner.pick != Pick::random_mistake) return;
    const std::set visited(lesson.first_order.begin(), lesson.first_order.end());
    lottery_ = {*lesson.random, {visited.begin(), visited.end()}};
    draw_row();
  }

  void write_givens(std::size_t row, Numbers& values) const override {
    Base::write_givens(row, values);
    if (total_) this->write(*total_, model_.method().totals[0], values);
  }

  bool meets(std::size_t row) const override {
    if (learner_.pick == Pick::each) return true;
    return updates_ == 0 && (!lottery_ || lottery_->drawn == row);
  }

  void meet(Step& step) override {
    const std::size_t row = step.at.row;
    // A batch counts as a change at its epoch's last step.
    changed_after_ = total_ ? steps_ + epoch_length_ - 1 - steps_ % epoch_length_ : steps_;
    const auto [is_mistake, updates] = try_row(
        row, {total_ ? &*total_ : &weights_, averaging_ ? &*averaging_ : nullptr, &changed_after_});
    ++steps_;
    updates_ += updates ? 1 : 0;
    step.mistake = is_mistake;
    step.updated = updates;
    step.pocketed = step.moved(model_) ? offer_to_pocket() : std::nullopt;
  }

  std::int64_t pass(RowOrder order) override {
    std::int64_t mistakes = 0;
    const bool is_plain =
        learner_.pick == Pick::each && !learner_.margin && !averaging_ && (total_ || !pocket_);
    if (!is_plain) return Player::pass(order);
    if (total_) {
      return updates_ = learn_rows(weights_, *total_, order, targets_, Weights::number(rate_),
                                   learner_.rule);
    }
    in_stretches(weights_, rate_, order, [&](auto& weights, const auto& rate, RowOrder rows) {
      mistakes += learn_rows(weights, weights, rows, targets_, rate, learner_.rule);
    });
    return updates_ = mistakes;
  }

  std::optional<Stop> end_epoch(std::int64_t epoch, std::int64_t /*mistakes*/) override {
    last_updates_ = std::exchange(updates_, 0);
    ended_in_batch_ = total_ && last_updates_ > 0;
    if (ended_in_batch_) {
      batch_->before = weights_;
      batch_->total = *total_;
      weights_.take(*total_);
      batch_->pocketed = offer_to_pocket();
    }
    if (learner_.decay) last_rate_ = std::exchange(rate_, learner_.decay->after(epoch, rate_));
    if (lottery_) draw_row();
    return last_updates_ == 0 ? std::optional(Stop::converged) : std::nullopt;
  }

  bool write_batch(Numbers& values) const override {
    if (!ended_in_batch_) return false;
    this->write(batch_->before, model_.method().first_parameter(), values);
    this->write(batch_->total, model_.method().totals[0], values);
    return true;
  }

  void describe(EpochEnd& end) const override {
    end.parameters = parameters_of(weights_.line());
    end.wrong = last_updates_ == 0 && sees_all_ ? 0 : this->count_wrong();
    if (learner_.margin) end.updates = last_updates_;
    end.mean = mean();
    if (ended_in_batch_) end.pocketed = batch_->pocketed;
    end.rate = last_rate_;
    if (last_rate_ && *last_rate_ != rate_) end.next_rate = rate_;
  }

  void describe(Result& result) const override {
    Base::describe(pocket_ ? pocket_->best : weights_, result);
    if (learner_.keep != Keep::last) result.last = parameters_of(weights_.line());
    result.mean = mean();
    if (!result.mean) return;
    result.parameters = result.mean->written();
    result.wrong_rows = rows_wrong_by(*result.mean, model_, rows_, targets_);
  }

  std::optional<std::uint64_t> fingerprint() const override {
    if (learner_.decay || lottery_) return std::nullopt;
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

  struct Lottery {
    Random random;
    std::vector<std::uint32_t> rows;
    std::optional<std::size_t> drawn;
  };

  /// Runs the rule on one row, with any change going to `corrected`. Returns whether it was a
  /// mistake, and whether it called for a change.
  std::pair<bool, bool> try_row(std::size_t row, Tapped<Weights> corrected) {
    const auto outcome = [](const auto& tried) {
      return std::pair(tried.error != 0, tried.push != 0);
    };
    const int target = targets_[row];
    const auto& rate = Weights::number(rate_);
    Tapped<Weights> now{&weights_};
    if (!learner_.margin) {
      PackedNeuron changed(corrected);
      return outcome(
          learn(PackedNeuron(now), changed, PackedRow{row}, target, rate, learner_.rule));
    }
    Measured<Tapped<Weights>> measured{now};
    Measured<Tapped<Weights>> measured_change{corrected};
    PackedNeuron changed(measured_change);
    return outcome(learn_with_margin(PackedNeuron(measured), changed, PackedRow{row}, target, rate,
                                     margin_, learner_.rule));
  }

  /// As np.random.choice draws among the rows that would bring an update.
  void draw_row() {
    std::vector<std::uint32_t> wanting;
    for (const std::uint32_t row : lottery_->rows) {
      if (try_row(row, {}).second) wanting.push_back(row);
    }
    lottery_->drawn.reset();
    if (!wanting.empty())
      lottery_->drawn =
          wanting[lottery_->random.up_to(static_cast<std::uint32_t>(wanting.size() - 1))];
  }

  std::optional<Mean> mean() const {
    if (!averaging_) return std::nullopt;
    const std::int64_t steps = std::max<std::int64_t>(steps_, 1);
    return Mean{parameters_of(averaging_->sums(weights_, steps)), steps};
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
  const Matrix& rows_;
  std::int64_t epoch_length_;
  bool sees_all_;
  typename Weights::Number margin_ = 0;
  std::int64_t updates_ = 0;  // in this epoch
  std::int64_t last_updates_ = 0;
  std::int64_t steps_ = 0;  // counted where it keeps their mean
  std::int64_t changed_after_ = 0;
  std::optional<Averaging<Weights>> averaging_;
  std::optional<Lottery> lottery_;
  std::optional<Decimal> last_rate_;  // of the epoch that has just ended, where it decays
  std::optional<Weights> total_;      // of the epoch's corrections, in batch mode
  std::optional<Batch> batch_;        // the latest
  bool ended_in_batch_ = false;
  std::optional<Pocket> pocket_;
};

}  // namespace

std::unique_ptr<Player> perceptron_player(const Perceptron& learner, const Model& model,
                                          const Lesson& lesson) {
  if (learner.arithmetic == Arithmetic::doubles)
    return std::make_unique<PerceptronPlayer<DoubleWeights>>(learner, model, lesson);
  return std::make_unique<PerceptronPlayer<ExactWeights>>(learner, model, lesson);
}

}  // namespace perceptrace
