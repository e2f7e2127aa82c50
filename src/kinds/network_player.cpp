// Runs backpropagation on doubles, and stops it if they overflow.
#include "kinds/network.hpp"
#include "trace/player.hpp"

namespace perceptrace {
namespace {

class NetworkPlayer final : public Player {
 public:
  NetworkPlayer(const NetworkPlan& plan, const Model& model, const Dataset& data)
      : plan_(plan),
        model_(model),
        data_(data),
        cells_(data.x.to_doubles()),
        targets_(data.targets.to_doubles()),
        network_(network_of(plan, model, model.start.doubles())),
        optimizer_(plan.optimizer),
        last_sound_(model.start.doubles()) {
    optimizer_.prepare(1);
  }

  void write_givens(std::size_t row, Numbers& values) const override {
    std::size_t slot = 0;
    for (const double value : x(row)) values.set(slot++, value);
    for (const double value : targets(row)) values.set(slot++, value);
    write_state(network_, optimizer_, values);
  }

  void meet(Step& step) override {
    step.mistake = learn(step.at.row);
    step.updated = !diverged_;
  }

  std::int64_t pass(RowOrder order) override {
    std::int64_t mistakes = 0;
    for (const std::uint32_t row : order) {
      if (learn(row)) ++mistakes;
      if (diverged_) break;
    }
    return mistakes;
  }

  std::optional<Stop> end_epoch(std::int64_t /*epoch*/, std::int64_t /*mistakes*/) override {
    ended_in_batch_ = model_.in_batches && !diverged_;
    if (ended_in_batch_) {
      before_batch_.first = network_;
      before_batch_.second = optimizer_;
      update();
    }
    for_each_weight(network_, [&](const Weight<double>& weight, std::size_t /*index*/) {
      diverged_ |= !std::isfinite(weight.value);
    });
    for_each_weight(network_, [&](Weight<double>& weight, std::size_t i) {
      if (diverged_) weight.value = last_sound_[i];
      last_sound_[i] = weight.value;
    });
    epoch_loss_ = std::exchange(running_loss_, 0);
    if (diverged_) return Stop::diverged;
    if (plan_.goal && epoch_loss_ < *plan_.goal) return Stop::converged;
    return std::nullopt;
  }

  bool write_batch(Numbers& values) const override {
    if (ended_in_batch_) write_state(before_batch_.first, before_batch_.second, values);
    return ended_in_batch_;
  }

  bool diverged() const override { return diverged_; }

  void describe(EpochEnd& end) const override {
    end.parameters = Parameters(last_sound_);
    end.loss = epoch_loss_;
    end.wrong = wrong_rows().size();
  }
  void describe(Result& result) const override {
    result.parameters = Parameters(last_sound_);
    result.loss = epoch_loss_;
    result.wrong_rows = wrong_rows();
  }

 private:
  std::span<const double> x(std::size_t row) const {
    return std::span(cells_).subspan(row * model_.shape.inputs(), model_.shape.inputs());
  }
  std::span<const double> targets(std::size_t row) const {
    return std::span(targets_).subspan(row * model_.shape.outputs(), model_.shape.outputs());
  }

  /// Returns whether the row was a mistake.
  bool learn(std::size_t row) {
    network_.forward(x(row));
    const double loss = network_.backward(targets(row));
    network_.add_gradients(x(row));
    running_loss_ += loss;
    diverged_ = !std::isfinite(running_loss_);
    if (!model_.in_batches && !diverged_) update();
    return data_.labelled ? is_wrong(network_, row) : loss != 0;
  }

  void update() {
    network_.update(optimizer_);
    updates_made_ += 1;
    optimizer_.prepare(updates_made_ + 1);
  }

  /// In the order in which the method has these givens.
  void write_state(const Network<double>& network, const Optimizer<double>& optimizer,
                   Numbers& values) const {
    const Method& method = model_.method();
    std::size_t slot = method.first_extra();
    values.set(slot++, optimizer.mean_correction);
    values.set(slot++, optimizer.square_correction);
    for_each_weight(network, [&](const Weight<double>& weight, std::size_t i) {
      values.set(method.first_parameter() + i, weight.value);
      if (model_.in_batches) values.set(slot++, weight.gradient);
      if (optimizer.descent != Descent::sgd) values.set(slot++, weight.mean);
      if (optimizer.descent == Descent::adam) values.set(slot++, weight.square);
    });
  }

  /// Of a network that has just met this row.
  bool is_wrong(const Network<double>& network, std::size_t row) const {
    return !std::equal(targets(row).begin(), targets(row).end(), network.layers.back().a.begin(),
                       [&](double target, double a) { return target == model_.label_of(a); });
  }

  std::vector<std::size_t> wrong_rows() const {
    std::vector<std::size_t> wrong;
    Network<double> network = network_;
    for (std::size_t row = 0; data_.labelled && row < data_.rows(); ++row) {
      network.forward(x(row));
      if (is_wrong(network, row)) wrong.push_back(row);
    }
    return wrong;
  }

  const NetworkPlan& plan_;
  const Model& model_;
  const Dataset& data_;
  std::vector<double> cells_;
  std::vector<double> targets_;
  Network<double> network_;
  Optimizer<double> optimizer_;
  std::vector<double> last_sound_;  // as the last epoch left them, in case this one diverges
  std::pair<Network<double>, Optimizer<double>> before_batch_;
  bool ended_in_batch_ = false;
  double updates_made_ = 0;
  double running_loss_ = 0;
  double epoch_loss_ = 0;
  bool diverged_ = false;
};

}  // namespace

std::unique_ptr<Player> network_player(const NetworkPlan& plan, const Model& model,
                                       const Dataset& data) {
  return std::make_unique<NetworkPlayer>(plan, model, data);
}

}  // namespace perceptrace
