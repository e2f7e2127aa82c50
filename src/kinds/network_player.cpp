// Runs backpropagation on doubles, and stops it if they overflow.
#include "kinds/network.hpp"
#include "model/multiclass.hpp"
#include "trace/player.hpp"

namespace perceptrace {
namespace {

/// Row after row.
std::vector<double> unit_targets(const NetworkPlan& plan, const Model& model, const Dataset& data) {
  if (!model.picks_class) return data.targets.to_doubles();
  std::vector<double> targets;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    for (const double target : class_targets(plan, model, data.class_of(row)))
      targets.push_back(target);
  }
  return targets;
}

class NetworkPlayer final : public Player {
 public:
  NetworkPlayer(const NetworkPlan& plan, const Model& model, const Lesson& lesson)
      : plan_(plan),
        model_(model),
        data_(lesson.data),
        epoch_length_(lesson.first_order.size()),
        cells_(data_.x.to_doubles()),
        targets_(unit_targets(plan, model, data_)),
        network_(network_of(plan, model, model.start.doubles())),
        optimizer_(plan.optimizer),
        last_sound_(model.start.doubles()) {
    optimizer_.prepare(1);
    network_.l2 = plan.l2;
  }

  void write_givens(std::size_t row, Numbers& values) const override {
    std::size_t slot = 0;
    for (const double value : x(row)) values.set(slot++, value);
    for (const double value : targets(row)) values.set(slot++, value);
    write_state(network_, optimizer_, batch_rows_ + 1, values);
    if (model_.picks_class) values.set(model_.method().first_extra() + 3, data_.class_of(row));
  }

  bool meets(std::size_t /*row*/) const override { return !diverged_; }

  void meet(Step& step) override {
    step.mistake = learn(step.at.row);
    step.updated = !diverged_;
    step.ends_batch = model_.in_batches && step.updated && batch_rows_ == 0;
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
    ended_in_batch_ = batch_rows_ > 0 && !diverged_;
    epoch_rows_ = 0;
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
    if (ended_in_batch_)
      write_state(before_batch_.first, before_batch_.second, epoch_length_, values);
    return ended_in_batch_;
  }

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
    ++batch_rows_;
    ++epoch_rows_;
    const bool is_due = !model_.in_batches || batch_rows_ == plan_.batch_rows ||
                        (plan_.batch_rows > 0 && epoch_rows_ == epoch_length_);
    if (is_due && !diverged_) update();
    return data_.labelled ? is_wrong(network_, row) : loss != 0;
  }

  void update() {
    if (plan_.reduce == Reduce::mean) network_.average_gradients(static_cast<double>(batch_rows_));
    network_.add_penalty();
    network_.update(optimizer_);
    batch_rows_ = 0;
    updates_made_ += 1;
    optimizer_.prepare(updates_made_ + 1);
  }

  /// In the order in which the method has these givens.
  void write_state(const Network<double>& network, const Optimizer<double>& optimizer,
                   std::size_t batch_rows, Numbers& values) const {
    const Method& method = model_.method();
    std::size_t slot = method.first_extra();
    values.set(slot++, optimizer.mean_correction);
    values.set(slot++, optimizer.square_correction);
    values.set(slot++, batch_rows);
    ++slot;  // the row's class
    for_each_weight(network, [&](const Weight<double>& weight, std::size_t i) {
      values.set(method.first_parameter() + i, weight.value);
      if (model_.in_batches) values.set(slot++, weight.gradient);
      if (optimizer.descent != Descent::sgd) values.set(slot++, weight.mean);
      if (optimizer.descent == Descent::adam) values.set(slot++, weight.square);
    });
  }

  /// Of a network that has just met this row.
  bool is_wrong(const Network<double>& network, std::size_t row) const {
    if (model_.picks_class) return targets(row)[winner(network.layers.back().a)] != 1;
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
  std::size_t epoch_length_;
  std::vector<double> cells_;
  std::vector<double> targets_;
  Network<double> network_;
  Optimizer<double> optimizer_;
  std::vector<double> last_sound_;  // as the last epoch left them, in case this one diverges
  std::pair<Network<double>, Optimizer<double>> before_batch_;
  std::size_t epoch_rows_ = 0;  // met so far
  std::size_t batch_rows_ = 0;
  bool ended_in_batch_ = false;
  double updates_made_ = 0;
  double running_loss_ = 0;
  double epoch_loss_ = 0;
  bool diverged_ = false;
};

}  // namespace

std::unique_ptr<Player> network_player(const NetworkPlan& plan, const Model& model,
                                       const Lesson& lesson) {
  return std::make_unique<NetworkPlayer>(plan, model, lesson);
}

}  // namespace perceptrace
