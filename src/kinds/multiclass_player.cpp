// Runs the multiclass perceptron's rule on packed numbers.
#include "kinds/multiclass.hpp"
#include "number/averaging.hpp"
#include "number/exact_weights.hpp"
#include "number/packed.hpp"

namespace perceptrace {
namespace {

using ClassWeights = std::vector<ExactWeights>;

ClassWeights packed_classes(const Model& model, const Parameters& parameters, const Matrix& x,
                            const Decimal& rate = 1) {
  ClassWeights all;
  for (const Line& line : lines_of_classes(model, parameters)) all.emplace_back(line, x, rate);
  return all;
}

int winner_of(const ClassWeights& classes, std::size_t row, std::vector<Decimal>& scores) {
  scores.clear();
  for (const ExactWeights& weights : classes) scores.push_back(weights.z(row));
  return winner(scores);
}

class MulticlassPlayer final : public Player {
  using Store = Measured<Tapped<ExactWeights>>;

 public:
  MulticlassPlayer(const MulticlassPlan& plan, const Model& model, const Dataset& data)
      : plan_(plan),
        model_(model),
        data_(data),
        weights_(packed_classes(model, model.start, data.x, plan.rate)) {
    for (std::size_t row = 0; row < data.rows(); ++row)
      targets_.push_back(static_cast<int>(data.class_of(row)));
    if (plan.keep == Keep::average) averagings_.resize(weights_.size(), {data.x, plan.rate});
    for (std::size_t i = 0; i < weights_.size(); ++i)
      taps_.push_back({&weights_[i], averagings_.empty() ? nullptr : &averagings_[i], &steps_});
    for (Tapped<ExactWeights>& tap : taps_) stores_.push_back({tap});
    for (Store& store : stores_) neurons_.emplace_back(store);
    if (plan.keep == Keep::best) pocket_ = {weights_, wrong_rows(weights_).size()};
  }

  void write_givens(std::size_t row, Numbers& values) const override {
    std::size_t slot = 0;
    for (const Decimal& cell : data_.x.row(row)) values.set(slot++, cell);
    values.set(slot++, targets_[row]);
    for (const ExactWeights& own : weights_) {
      for (std::size_t i = 0; i < own.size(); ++i) values.set(slot++, own.weight(i));
      values.set(slot++, own.bias());
    }
    values.set(slot, plan_.rate);
  }

  void meet(Step& step) override {
    const int target = targets_[step.at.row];
    const auto contest = compete(neurons_, PackedRow{step.at.row}, target, plan_.rate, plan_.rivals,
                                 model_.learns_bias);
    ++steps_;
    step.updated = step.mistake = contest.push[target] != 0;
    step.pocketed.reset();
    if (!step.updated || !pocket_) return;
    const std::size_t wrong = wrong_rows(weights_, pocket_->second).size();
    if (wrong >= pocket_->second) return;
    pocket_ = {weights_, wrong};
    step.pocketed = wrong;
  }

  std::optional<Stop> end_epoch(std::int64_t /*epoch*/, std::int64_t mistakes) override {
    return mistakes == 0 ? std::optional(Stop::converged) : std::nullopt;
  }

  void describe(EpochEnd& end) const override {
    end.parameters = joined_lines([&](std::size_t i) { return weights_[i].line(); });
    end.wrong = wrong_rows(weights_).size();
  }

  void describe(Result& result) const override {
    const Parameters last = joined_lines([&](std::size_t i) { return weights_[i].line(); });
    Parameters deciding = result.parameters = last;
    if (plan_.keep != Keep::last) result.last = last;
    if (pocket_) {
      deciding = result.parameters =
          joined_lines([&](std::size_t i) { return pocket_->first[i].line(); });
    } else if (!averagings_.empty()) {
      deciding =
          joined_lines([&](std::size_t i) { return averagings_[i].sums(weights_[i], steps_); });
      result.parameters = result.mean.emplace(Mean{deciding, steps_}).written();
    }
    result.wrong_rows = wrong_rows(packed_classes(model_, deciding, data_.x));
  }

  std::optional<std::uint64_t> fingerprint() const override {
    std::uint64_t all = 0;
    for (const ExactWeights& own : weights_) all = mix(all, own.fingerprint());
    return all;
  }

 private:
  Parameters joined_lines(const std::function<Line(std::size_t)>& line_for) const {
    std::vector<Decimal> all;
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      const Line line = line_for(i);
      all.insert(all.end(), line.weights.begin(), line.weights.end());
      all.push_back(line.bias);
    }
    return Parameters(std::move(all));
  }

  /// Finds no more than `enough`.
  std::vector<std::size_t> wrong_rows(const ClassWeights& classes,
                                      std::size_t enough = SIZE_MAX) const {
    std::vector<std::size_t> wrong;
    std::vector<Decimal> scores;
    for (std::size_t row = 0; row < targets_.size() && wrong.size() < enough; ++row) {
      if (winner_of(classes, row, scores) != targets_[row]) wrong.push_back(row);
    }
    return wrong;
  }

  const MulticlassPlan& plan_;
  const Model& model_;
  const Dataset& data_;
  std::vector<int> targets_;
  ClassWeights weights_;
  std::vector<Averaging<ExactWeights>> averagings_;
  std::int64_t steps_ = 0;
  std::optional<std::pair<ClassWeights, std::size_t>> pocket_;  // and how many rows it has wrong
  // The weights as the rule sees them. Each of these refers to the one before.
  std::vector<Tapped<ExactWeights>> taps_;
  std::vector<Store> stores_;
  std::vector<PackedNeuron<Store>> neurons_;
};

}  // namespace

std::vector<Line> lines_of_classes(const Model& model, const Parameters& parameters) {
  std::vector<Line> lines(model.shape.outputs());
  std::size_t next = 0;
  for (Line& line : lines) {
    while (line.weights.size() < model.shape.inputs())
      line.weights.push_back(parameters.exact(next++));
    line.bias = parameters.exact(next++);
  }
  return lines;
}

std::vector<int> winners(const Model& model, const Parameters& parameters, const Matrix& x) {
  const ClassWeights classes = packed_classes(model, parameters, x);
  std::vector<int> all;
  std::vector<Decimal> scores;
  while (all.size() < x.rows()) all.push_back(winner_of(classes, all.size(), scores));
  return all;
}

std::unique_ptr<Player> multiclass_player(const MulticlassPlan& plan, const Model& model,
                                          const Lesson& lesson) {
  return std::make_unique<MulticlassPlayer>(plan, model, lesson.data);
}

}  // namespace perceptrace
