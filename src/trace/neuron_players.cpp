// The players of the single neurons.
#include "number/stretches.hpp"
#include "trace/player.hpp"

namespace perceptrace {
namespace {

/// Writes out the sum that the weights work out in one go.
template <class Weights>
void record_forward(const Weights& weights, std::size_t row, std::size_t inputs, NeuronStep& step) {
  step.x.resize(inputs);
  step.line.weights.resize(inputs);
  step.terms.resize(inputs);
  typename Weights::Number sum = 0;
  for (std::size_t i = 0; i < inputs; ++i) {
    const auto x = weights.x(row, i);
    const auto weight = weights.weight(i);
    const auto term = weight * x;
    sum += term;
    step.x[i] = Weights::decimal(x);
    step.line.weights[i] = Weights::decimal(weight);
    step.terms[i] = Weights::decimal(term);
  }
  const auto bias = weights.bias();
  step.line.bias = Weights::decimal(bias);
  step.sum = Weights::decimal(sum);
  step.z = Weights::decimal(sum + bias);
}

class McCullochPittsPlayer final : public FixedPlayer {
 public:
  McCullochPittsPlayer(const McCullochPitts& neuron, const Lesson& lesson)
      : FixedPlayer(neuron.line, lesson,
                    [&](std::size_t row) {
                      return neuron.answer(lesson.data.x.row(row), lesson.labels) !=
                             lesson.data.classes[row];
                    }),
        neuron_(neuron),
        lesson_(lesson),
        weights_(neuron.line, lesson.data.x) {}

  void step(Step& step) override {
    auto& work = work_of<NeuronStep>(step);
    record_forward(weights_, step.at.row, lesson_.inputs.size(), work);
    work.target = lesson_.data.classes[step.at.row];
    work.vetoed = neuron_.vetoed(work.x);
    work.y = neuron_.answer(work.x, lesson_.labels);
    work.error = error_of(work.target, work.y);
    step.mistake = work.error != 0;
  }

 private:
  const McCullochPitts& neuron_;
  const Lesson& lesson_;
  ExactWeights weights_;
};

template <class Weights>
class PerceptronPlayer final : public Player {
 public:
  PerceptronPlayer(const Perceptron& learner, const Lesson& lesson)
      : learner_(learner),
        rule_(learner.rule),
        targets_(lesson.data.classes),
        inputs_(lesson.inputs.size()),
        weights_(learner.start, lesson.data.x, learner.rate),
        rate_(learner.rate) {
    if (learner.batch) total_.emplace(Line{std::vector<Decimal>(inputs_), 0}, lesson.data.x, rate_);
    if (learner.keep == Keep::best) pocket_ = {weights_, count_wrong(weights_, targets_, rule_)};
  }

  void step(Step& step) override {
    auto& work = work_of<NeuronStep>(step);
    const std::size_t row = step.at.row;
    record_forward(weights_, row, inputs_, work);
    const auto& rate = Weights::number(rate_);
    work.rate = rate_;
    work.target = targets_[row];
    work.error = learn(weights_, corrected(), row, work.target, rate, rule_);
    work.y = work.target - work.error;
    work.corrections.clear();
    work.updates.clear();
    work.pocketed.reset();
    step.mistake = work.error != 0;
    if (!step.mistake) return;

    const auto push = rate * push_of(work.error, rule_);
    for (std::size_t i = 0; i < inputs_; ++i) {
      work.corrections.push_back(Weights::decimal(push * weights_.x(row, i)));
    }
    if (rule_.learn_bias) work.corrections.push_back(Weights::decimal(push));
    if (total_) return;
    record_changes(work.line, work.corrections, work.updates);
    work.pocketed = offer_to_pocket();
  }

  std::int64_t pass(std::span<const std::uint32_t> order) override {
    std::int64_t mistakes = 0;
    if (total_ || pocket_) {
      const typename Weights::Number rate = Weights::number(rate_);
      for (const std::uint32_t row : order) {
        if (learn(weights_, corrected(), row, targets_[row], rate, rule_) == 0) continue;
        ++mistakes;
        if (!total_) offer_to_pocket();
      }
      return mistakes;
    }
    in_stretches(weights_, rate_, order, [&](auto& weights, const auto& rate, RowOrder rows) {
      mistakes += learn_each(weights, rows, targets_, rate, rule_);
    });
    return mistakes;
  }

  bool end_epoch(std::int64_t epoch, std::int64_t mistakes) override {
    batch_updates_.clear();
    batch_pocketed_.reset();
    if (total_ && mistakes > 0) apply_batch();
    if (learner_.decay) last_rate_ = std::exchange(rate_, learner_.decay->after(epoch, rate_));
    return mistakes == 0;
  }

  void describe(EpochEnd& end) const override {
    end.parameters = weights_.line();
    end.wrong = end.mistakes == 0 ? 0 : count_wrong(weights_, targets_, rule_);
    end.updates = batch_updates_;
    end.pocketed = batch_pocketed_;
    end.rate = last_rate_;
    if (last_rate_ && *last_rate_ != rate_) end.next_rate = rate_;
  }

  void describe(Result& result) const override {
    const Weights& kept = pocket_ ? pocket_->best : weights_;
    result.parameters = kept.line();
    if (pocket_) result.last = weights_.line();
    for (std::size_t row = 0; row < targets_.size(); ++row) {
      if (forward(kept, row, targets_[row], rule_) != targets_[row])
        result.wrong_rows.push_back(row);
    }
  }

  std::optional<std::uint64_t> fingerprint() const override {
    if (learner_.decay) return std::nullopt;
    return weights_.fingerprint();
  }

 private:
  Weights& corrected() { return total_ ? *total_ : weights_; }

  std::optional<std::size_t> offer_to_pocket() {
    if (pocket_ && pocket_->offer(weights_, targets_, rule_)) return pocket_->wrong;
    return std::nullopt;
  }

  void apply_batch() {
    const Line before = weights_.line();
    Line deltas = total_->line();
    if (rule_.learn_bias) deltas.weights.push_back(deltas.bias);
    weights_.take(*total_);
    record_changes(before, deltas.weights, batch_updates_);
    batch_pocketed_ = offer_to_pocket();
  }

  void record_changes(const Line& before, const std::vector<Decimal>& deltas,
                      std::vector<Change>& changes) const {
    for (std::size_t i = 0; i < deltas.size(); ++i) {
      const bool is_bias = i == inputs_;
      changes.push_back({is_bias ? before.bias : before.weights[i], deltas[i],
                         Weights::decimal(is_bias ? weights_.bias() : weights_.weight(i))});
    }
  }

  const Perceptron& learner_;
  Rule rule_;
  std::span<const std::int8_t> targets_;
  std::size_t inputs_;
  Weights weights_;
  Decimal rate_;
  std::optional<Decimal> last_rate_;  // of the epoch that has just ended, where it decays
  std::optional<Weights> total_;      // of the epoch's corrections, in batch mode
  std::vector<Change> batch_updates_;
  std::optional<std::size_t> batch_pocketed_;
  std::optional<Pocket<Weights>> pocket_;
};

}  // namespace

std::unique_ptr<Player> make_player(const McCullochPitts& neuron, const Lesson& lesson) {
  return std::make_unique<McCullochPittsPlayer>(neuron, lesson);
}

std::unique_ptr<Player> make_player(const Perceptron& learner, const Lesson& lesson) {
  if (learner.arithmetic == Arithmetic::doubles) {
    return std::make_unique<PerceptronPlayer<DoubleWeights>>(learner, lesson);
  }
  return std::make_unique<PerceptronPlayer<ExactWeights>>(learner, lesson);
}

}  // namespace perceptrace
