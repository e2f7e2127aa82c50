// Runs the multiclass perceptron's rule on packed numbers.
#include <deque>
#include "kinds/multiclass.hpp"
#include "number/averaging.hpp"
#include "number/level.hpp"
#include "number/packed.hpp"

namespace perceptrace {
namespace {

using ClassWeights = std::vector<ExactWeights>;

/// All have as many places, so that while they are narrow their scores can be compared as counts.
ClassWeights packed_classes(const Model& model, const Parameters& parameters, const Matrix& x,
                            const Decimal& rate = 1) {
  std::vector<Line> lines = lines_of_classes(model, parameters);
  int places = 0;
  for (const Line& line : lines) {
    for (const Decimal& weight : line.weights) places = std::max(places, weight.places());
    places = std::max(places, line.bias.places() - x.places());
  }
  ClassWeights all;
  for (Line& line : lines) {
    line.weights[0] += Decimal::of_units(0, places);
    all.emplace_back(line, x, rate);
  }
  return all;
}

bool are_counts(const ClassWeights& classes) {
  return std::all_of(classes.begin(), classes.end(), [&](const ExactWeights& weights) {
    return weights.is_narrow() && weights.z_places() == classes[0].z_places();
  });
}

/// Calls `visit` with each row and the class that wins it, for as long as that returns true.
void for_each_winner(const ClassWeights& classes, std::size_t rows, const auto& visit) {
  const auto go = [&](auto score) {
    std::vector<decltype(score(classes[0], 0))> scores(classes.size());
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = score(classes[i], row);
      if (!visit(row, winner(scores))) return;
    }
  };
  if (are_counts(classes))
    return go([](const ExactWeights& own, std::size_t row) { return own.side(row); });
  go([](const ExactWeights& own, std::size_t row) { return Level(own, row); });
}

class MulticlassPlayer final : public Player {
 public:
  MulticlassPlayer(const MulticlassPlan& plan, const Model& model, const Dataset& data)
      : plan_(plan),
        model_(model),
        data_(data),
        weights_(packed_classes(model, model.start, data.x, plan.rate)),
        are_counts_(are_counts(weights_)) {
    for (std::size_t row = 0; row < data.rows(); ++row)
      targets_.push_back(static_cast<int>(data.class_of(row)));
    for (ExactWeights& own : weights_) {
      counting_.neurons.emplace_back(own);
      measuring_.neurons.emplace_back(measured_.emplace_back(Measured<ExactWeights>{own}));
      if (plan.keep == Keep::average) averagings_.emplace_back(data.x, model.learns_bias);
    }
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
    step.updated = step.mistake =
        are_counts_ ? learn(counting_, step.at.row) : learn(measuring_, step.at.row);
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
      deciding = joined_lines([&](std::size_t i) {
        return averagings_[i].sums(weights_[i].line(), steps_, plan_.rate);
      });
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
  /// The weights as the rule sees them, and what it made of the last row.
  template <class Store, class Score>
  struct Players {
    std::vector<PackedNeuron<Store>> neurons;
    Contest<Score, int> contest;
  };

  /// Returns whether the row was a mistake.
  bool learn(auto& players, std::size_t row) {
    const int target = targets_[row];
    compete(players.neurons, PackedRow{row}, target, plan_.rate, plan_.rivals, model_.learns_bias,
            players.contest);
    const std::vector<int>& push = players.contest.push;
    ++steps_;
    if (push[target] == 0) return false;
    for (std::size_t i = 0; i < averagings_.size(); ++i) {
      if (push[i] != 0) averagings_[i].note(row, push[i], steps_ - 1);
    }
    are_counts_ = are_counts(weights_);
    return true;
  }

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
    for_each_winner(classes, targets_.size(), [&](std::size_t row, int won) {
      if (won != targets_[row]) wrong.push_back(row);
      return wrong.size() < enough;
    });
    return wrong;
  }

  const MulticlassPlan& plan_;
  const Model& model_;
  const Dataset& data_;
  std::vector<int> targets_;
  ClassWeights weights_;
  bool are_counts_;
  mutable std::vector<Averaging> averagings_;  // which settle their notes when they are read
  std::int64_t steps_ = 0;
  std::optional<std::pair<ClassWeights, std::size_t>> pocket_;  // and how many rows it has wrong
  std::deque<Measured<ExactWeights>> measured_;
  Players<ExactWeights, std::int64_t> counting_;
  Players<Measured<ExactWeights>, Level> measuring_;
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
  for_each_winner(classes, x.rows(), [&](std::size_t /*row*/, int won) {
    all.push_back(won);
    return true;
  });
  return all;
}

std::unique_ptr<Player> multiclass_player(const MulticlassPlan& plan, const Model& model,
                                          const Lesson& lesson) {
  return std::make_unique<MulticlassPlayer>(plan, model, lesson.data);
}

}  // namespace perceptrace
