// Runs the perceptron's rule on packed numbers, with its batch, its decay, the rows that it picks
// and the weights that it keeps.
#include <set>

#include "kinds/neuron_player.hpp"
#include "kinds/perceptron.hpp"
#include "number/averaging.hpp"
#include "number/level.hpp"
#include "number/random.hpp"
#include "number/stretches.hpp"

namespace perceptrace {
namespace {

/// What came of meeting some rows.
struct Counted {
  std::int64_t mistakes = 0;
  std::int64_t updates = 0;
};

/// The loop in which training spends its time. `margin` is nullptr, or else a number of the sort
/// that the weights' side() gives. `on_update` is told each row's turn, the row and its push.
template <class Weights>
[[gnu::flatten]] Counted learn_rows(Weights& weights, Weights& corrected, RowOrder order,
                                    std::span<const std::int8_t> targets, auto rate, auto margin,
                                    Rule rule, const auto& on_update) {
  const PackedNeuron neuron(weights);
  PackedNeuron changed(corrected);
  const auto meet = [&](PackedRow x, int target) {
    if constexpr (std::is_null_pointer_v<decltype(margin)>) {
      return learn(neuron, changed, x, target, rate, rule);
    } else {
      return learn_with_margin(neuron, changed, x, target, rate, margin, rule);
    }
  };
  Counted counted;
  for (std::size_t turn = 0; turn < order.size(); ++turn) {
    const auto attempt = meet({order[turn]}, targets[order[turn]]);
    if (attempt.push == 0) continue;
    counted.mistakes += attempt.error != 0 ? 1 : 0;
    ++counted.updates;
    on_update(turn, order[turn], attempt.push);
  }
  return counted;
}

/// A whole count z is at most the margin just when it is at most this.
std::int64_t margin_as_count(const Decimal& margin, int places) {
  const Decimal count = whole_quotient(margin * Decimal::power_of_ten(places), 1);
  return static_cast<std::int64_t>(std::min(count, Decimal(INT64_MAX)).units());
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
    if (learner.keep == Keep::average) averaging_.emplace(data.x, learner.rule.learn_bias);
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
    const auto row = static_cast<std::uint32_t>(step.at.row);
    const Counted counted =
        learn_from(weights_, total_ ? *total_ : weights_, {&row, 1}, Weights::number(rate_));
    step.mistake = counted.mistakes > 0;
    step.updated = counted.updates > 0;
    step.pocketed = step.moved(model_) ? offer_to_pocket() : std::nullopt;
  }

  std::int64_t pass(RowOrder order) override {
    if (total_) return learn_from(weights_, *total_, order, Weights::number(rate_)).mistakes;
    if (pocket_ || learner_.pick != Pick::each) return Player::pass(order);
    std::int64_t mistakes = 0;
    in_stretches(weights_, rate_, order, [&](auto& weights, const auto& rate, RowOrder rows) {
      mistakes += learn_from(weights, weights, rows, rate).mistakes;
    });
    return mistakes;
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
    if (learner_.decay && averaging_) averaging_->settle(rate_);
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

  /// `Store` is `Weights`, or the same in vector registers.
  template <class Store>
  Counted learn_from(Store& weights, Store& corrected, RowOrder rows, const auto& rate) {
    const auto note = [this](std::size_t turn, std::size_t row, int push) {
      if (!averaging_) return;
      // A batch counts as a change at its epoch's last step.
      const std::int64_t before = steps_ + static_cast<std::int64_t>(turn);
      averaging_->note(row, push,
                       total_ ? before + epoch_length_ - 1 - before % epoch_length_ : before);
    };
    const auto run = [&](auto& from, auto& to, const auto& margin) {
      return learn_rows(from, to, rows, targets_, rate, margin, learner_.rule, note);
    };
    Counted counted;
    if (!learner_.margin) {
      counted = run(weights, corrected, nullptr);
    } else if constexpr (std::is_same_v<Store, Weights>) {
      Measured<Store> from{weights};
      Measured<Store> to{corrected};
      counted = run(from, to, Measured<Store>::level(*learner_.margin));
    } else {
      counted = run(weights, corrected, margin_as_count(*learner_.margin, weights_.z_places()));
    }
    steps_ += static_cast<std::int64_t>(rows.size());
    updates_ += counted.updates;
    return counted;
  }

  bool is_too_close(std::size_t row) {
    if (!learner_.margin) return false;
    const auto z = Measured<Weights>{weights_}.side(row);
    return (targets_[row] > 0 ? z : -z) <= Measured<Weights>::level(*learner_.margin);
  }

  /// As np.random.choice draws among the rows that would bring an update.
  void draw_row() {
    std::vector<std::uint32_t> wanting;
    for (const std::uint32_t row : lottery_->rows) {
      if (this->is_wrong(weights_, row) || is_too_close(row)) wanting.push_back(row);
    }
    lottery_->drawn.reset();
    if (!wanting.empty())
      lottery_->drawn =
          wanting[lottery_->random.up_to(static_cast<std::uint32_t>(wanting.size() - 1))];
  }

  std::optional<Mean> mean() const {
    if (!averaging_ || steps_ == 0) return std::nullopt;
    return Mean{parameters_of(averaging_->sums(weights_.line(), steps_, rate_)), steps_};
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
  std::int64_t updates_ = 0;  // in this epoch
  std::int64_t last_updates_ = 0;
  std::int64_t steps_ = 0;
  mutable std::optional<Averaging> averaging_;  // which settles its notes when it is read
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
