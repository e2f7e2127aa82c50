// The players of the models that have layers.
#include "trace/player.hpp"

namespace perceptrace {
namespace {

class CircuitPlayer final : public FixedPlayer {
 public:
  CircuitPlayer(const Circuit& circuit, const Lesson& lesson)
      : FixedPlayer(std::monostate(), lesson,
                    [&](std::size_t row) {
                      return circuit.forward(lesson.data.x.row(row), lesson.labels).back().a !=
                             lesson.data.targets.row(row);
                    }),
        circuit_(circuit),
        lesson_(lesson) {}

  void step(Step& step) override {
    auto& work = work_of<CircuitStep>(step);
    work.x = lesson_.data.x.row(step.at.row);
    work.targets = lesson_.data.targets.row(step.at.row);
    work.layers = circuit_.forward(work.x, lesson_.labels);
    step.mistake = work.layers.back().a != work.targets;
  }

 private:
  const Circuit& circuit_;
  const Lesson& lesson_;
};

class NetworkPlayer final : public Player {
 public:
  NetworkPlayer(const Network& network, const Lesson& lesson)
      : network_(network),
        lesson_(lesson),
        cells_(lesson.data.x.to_doubles()),
        targets_(lesson.data.targets.to_doubles()),
        layers_(network.start),
        last_sound_(network.start) {
    for_each_parameter(layers_, network.learn_bias,
                       [&](const Place&, double) { gradients_.push_back(0); });
    memories_.resize(gradients_.size());
  }

  void step(Step& step) override {
    auto& work = work_of<NetworkStep>(step);
    const std::size_t row = step.at.row;
    work.layers = layers_;
    work.x.assign(x(row).begin(), x(row).end());
    work.targets.assign(targets(row).begin(), targets(row).end());
    work.updates.clear();
    work.loss = learn(row, &work.updates);
    work.passes = passes_;
    step.mistake = lesson_.data.labelled ? is_wrong(row, passes_) : work.loss != 0;
  }

  std::int64_t pass(std::span<const std::uint32_t> order) override {
    std::int64_t mistakes = 0;
    for (const std::uint32_t row : order) {
      const double loss = learn(row, nullptr);
      mistakes += (lesson_.data.labelled ? is_wrong(row, passes_) : loss != 0) ? 1 : 0;
      if (diverged_) break;
    }
    return mistakes;
  }

  bool end_epoch(std::int64_t /*epoch*/, std::int64_t /*mistakes*/) override {
    batch_updates_.clear();
    if (network_.batch && !diverged_) apply_gradients(&batch_updates_);
    for_each_parameter(layers_, true,
                       [&](const Place&, double value) { diverged_ |= !std::isfinite(value); });
    if (diverged_) {
      layers_ = last_sound_;
    } else {
      last_sound_ = layers_;
    }
    epoch_loss_ = std::exchange(running_loss_, 0);
    return network_.goal && epoch_loss_ < *network_.goal;
  }

  bool diverged() const override { return diverged_; }

  void describe(EpochEnd& end) const override {
    end.parameters = layers_;
    end.loss = epoch_loss_;
    end.wrong = wrong_rows().size();
    end.network_updates = batch_updates_;
  }
  void describe(Result& result) const override {
    result.parameters = layers_;
    result.loss = epoch_loss_;
    result.wrong_rows = wrong_rows();
  }

 private:
  std::span<const double> x(std::size_t row) const {
    return std::span(cells_).subspan(row * lesson_.inputs.size(), lesson_.inputs.size());
  }
  std::span<const double> targets(std::size_t row) const {
    return std::span(targets_).subspan(row * lesson_.outputs.size(), lesson_.outputs.size());
  }

  double learn(std::size_t row, std::vector<WeightChange>* record) {
    forward(layers_, x(row), passes_);
    const double loss = backward(layers_, network_.loss, targets(row), passes_);
    double* gradient = gradients_.data();
    for_each_parameter(layers_, network_.learn_bias, [&](const Place& at, double) {
      *gradient++ += gradient_of(at, x(row), passes_);
    });
    running_loss_ += loss;
    diverged_ = !std::isfinite(running_loss_);
    if (!network_.batch && !diverged_) apply_gradients(record);
    return loss;
  }

  void apply_gradients(std::vector<WeightChange>* record) {
    const Optimizer::WarmUp warm = network_.optimizer.warm_up(++updates_made_);
    std::size_t index = 0;
    for_each_parameter(layers_, network_.learn_bias, [&](const Place& at, double& value) {
      const double gradient = std::exchange(gradients_[index], 0);
      Optimizer::Memory& memory = memories_[index++];
      const Optimizer::Memory remembered = memory;
      const double change = network_.optimizer.change(gradient, memory, warm);
      if (record != nullptr)
        record->push_back({at, value, gradient, change, value + change, remembered, memory, warm});
      value += change;
    });
  }

  bool is_wrong(std::size_t row, const Passes& passes) const {
    return !std::equal(
        targets(row).begin(), targets(row).end(), passes.back().a.begin(),
        [&](double target, double a) { return target == nearer_label(a, lesson_.labels); });
  }

  std::vector<std::size_t> wrong_rows() const {
    std::vector<std::size_t> wrong;
    Passes passes;
    for (std::size_t row = 0; lesson_.data.labelled && row < lesson_.data.rows(); ++row) {
      forward(layers_, x(row), passes);
      if (is_wrong(row, passes)) wrong.push_back(row);
    }
    return wrong;
  }

  const Network& network_;
  const Lesson& lesson_;
  std::vector<double> cells_;
  std::vector<double> targets_;
  Layers layers_;
  Layers last_sound_;  // as the last epoch left them, to fall back on if this one diverges
  Passes passes_;
  std::vector<double> gradients_;  // summed since the last update
  std::vector<Optimizer::Memory> memories_;
  std::vector<WeightChange> batch_updates_;
  double updates_made_ = 0;
  double running_loss_ = 0;
  double epoch_loss_ = 0;
  bool diverged_ = false;
};

}  // namespace

std::unique_ptr<Player> make_player(const Circuit& circuit, const Lesson& lesson) {
  return std::make_unique<CircuitPlayer>(circuit, lesson);
}

std::unique_ptr<Player> make_player(const Network& network, const Lesson& lesson) {
  return std::make_unique<NetworkPlayer>(network, lesson);
}

}  // namespace perceptrace
