#include "kinds/network.hpp"

#include <numeric>
#include "figure/wiring.hpp"
#include "kinds/layers.hpp"
#include "tell/commentator.hpp"
#include "trace/player.hpp"
#include "working/functions.hpp"

namespace perceptrace {
namespace {

class NetworkCommentator final : public Commentator {
 public:
  NetworkCommentator(const NetworkPlan& plan, const Voice& voice, const Model& model,
                     Audience& audience)
      : Commentator(voice, model, audience), plan_(plan) {}

  void remark(const Step& step, const Passage& passage, Slot line, Note& note) override {
    const Numbers& values = step.working.values;
    if (passage.phase == Phase::compare) {
      note.remark = !values.is_finite(line)        ? say_("network.overflow")
                    : model_.picks_class           ? judge_class(step)
                    : !voice_.lesson.data.labelled ? ""
                    : step.mistake                 ? say_("network.nearer_wrong")
                                                   : say_("network.nearer_right");
    } else if (passage.phase == Phase::backward) {
      const Place& at = model_.method().quantities[line].at;
      const Activation f = plan_.activations[at.layer];
      const bool slope_cancels =
          plan_.loss == Loss::cross_entropy && at.layer + 1 == model_.shape.layers();
      const double a = values.real(model_.method().outputs[at.layer][at.unit]);
      constexpr double nearly_flat = 0.01;
      if (!slope_cancels && slope(f, a) < nearly_flat)
        note.remark = say_(f == Activation::relu ? "network.relu_off" : "network.saturated");
    }
  }

  /// The proof of an update: the same row, tried again.
  void conclude(const Step& step, Notes& notes) override {
    if (model_.in_batches ||
        (std::exchange(has_checked_, true) && audience_.pace != Pace::stepping))
      return;
    const Dataset& data = voice_.lesson.data;
    const double before = *model_.kind->loss(model_, step.working.parameters_before(), data,
                                             step.at.row, step.at.row + 1);
    const double after = *model_.kind->loss(model_, step.working.parameters_after(), data,
                                            step.at.row, step.at.row + 1);
    notes.add(say_("label.check")).text = say_(after < before    ? "network.loss_fell"
                                               : after == before ? "network.loss_stayed"
                                                                 : "network.loss_rose",
                                               voice_.rounded(after), voice_.rounded(before));
  }

 private:
  std::string judge_class(const Step& step) const {
    const auto won = static_cast<std::size_t>(step.working.values.real(model_.method().winner));
    if (!step.mistake) return say_("network.picks_right", voice_.class_name(won));
    return say_("network.picks_wrong", voice_.class_name(won),
                voice_.class_name(voice_.lesson.data.class_of(step.at.row)));
  }

  const NetworkPlan& plan_;
  bool has_checked_ = false;
};

std::string describe_descent(const Optimizer<double>& optimizer, const Language& say) {
  const auto exact = Decimal::shortest;
  if (optimizer.descent == Descent::sgd) return say("story.sgd");
  if (optimizer.descent == Descent::momentum)
    return say("story.momentum", exact(optimizer.momentum));
  return say("story.adam", exact(optimizer.beta1), exact(optimizer.beta2),
             exact(optimizer.epsilon));
}

void describe_training(const NetworkPlan& plan, const Model& model, const Language& say,
                       std::vector<Definitions::Line>& lines) {
  Cells held;
  for (std::size_t layer = 0; layer < plan.learns_bias.size(); ++layer) {
    if (!plan.learns_bias[layer]) held.push_back(shown(layer + 1));
  }
  if (!held.empty()) {
    lines.push_back({say("term.bias"),
                     model.learns_bias ? say("story.some_biases_held", held.size(), say.list(held))
                                       : say("story.biases_held")});
  }
  if (model.in_batches) {
    const std::string adds =
        plan.batch_rows > 0 ? say("story.mini_batch", plan.batch_rows) : say("story.network_batch");
    lines.push_back(
        {say("label.batch"),
         plan.reduce == Reduce::sum ? adds : say("term.sentences", adds, say("story.batch_mean"))});
  }
  if (plan.l2 > 0) lines.push_back({"L2", say("story.l2", Decimal::shortest(plan.l2))});
  if (plan.goal)
    lines.push_back({say("label.goal"), say("story.goal", Decimal::shortest(*plan.goal))});
}

class NetworkKind final : public Kind {
 public:
  explicit NetworkKind(NetworkPlan plan) : plan_(std::move(plan)) {}

  Method write_method(const Model& model) const override { return network_method(plan_, model); }
  std::unique_ptr<Player> player(const Model& model, const Lesson& lesson) const override {
    return network_player(plan_, model, lesson);
  }

  Answerer answerer(const Model& model, const Parameters& parameters) const override {
    return [&model, network = network_of(plan_, model, parameters.all_real())](
               const Numbers& x, Answer& answer) mutable {
      x.is_exact() ? network.forward(x.all_real()) : network.forward(x.doubles());
      answer.layers.resize(network.layers.size());
      for (std::size_t i = 0; i < network.layers.size(); ++i)
        answer.layers[i].assign(network.layers[i].a);
      answer.level = network.layers.back().a[0];
      if (model.picks_class) pick_winner(answer);
    };
  }

  std::optional<std::vector<int>> sort_rows(const Model& model, const Mean& kept,
                                            const Matrix& x) const override {
    Network<double> network = network_of(plan_, model, kept.sums.all_real());
    std::vector<int> sorted;
    for (std::size_t row = 0; row < x.rows(); ++row) {
      network.forward(std::span(x.estimates()).subspan(row * x.columns(), x.columns()));
      const std::vector<double>& a = network.layers.back().a;
      if (!std::isfinite(std::accumulate(a.begin(), a.end(), 0.0))) return std::nullopt;
      sorted.push_back(model.picks_class ? winner(a) : model.label_of(a[0]));
    }
    return sorted;
  }

  std::optional<double> loss(const Model& model, const Parameters& parameters, const Dataset& data,
                             std::size_t first, std::size_t end) const override {
    Network<double> network = network_of(plan_, model, parameters.all_real());
    double total = 0;
    for (std::size_t row = first; row < end; ++row) {
      network.forward(to_doubles(data.x.row(row)));
      total += network.backward(model.picks_class ? class_targets(plan_, model, data.class_of(row))
                                                  : to_doubles(data.targets.row(row)));
    }
    return total;
  }
  std::vector<Activation> activations() const override { return plan_.activations; }

  std::vector<Definitions::Line> describe(const Voice& voice, const Model& model) const override {
    const Language& say = voice.say;
    Cells shape = {say("story.network_inputs", model.shape.inputs())};
    Cells functions;
    for (std::size_t layer = 0; layer < model.shape.layers(); ++layer) {
      const std::string& name = name_of(plan_.activations[layer]);
      shape.push_back(say("story.network_layer", model.shape.units_in(layer), say("unit." + name)));
      const std::string function = say("activation." + name);
      if (!has(functions, function)) functions.push_back(function);
    }
    const bool is_softmax = plan_.activations.back() == Activation::softmax;
    constexpr std::array descents = {"story.by_sgd", "story.by_momentum", "story.by_adam"};
    constexpr std::array losses = {"story.half_squared", "story.squared", "story.cross_entropy"};
    std::vector<Definitions::Line> lines = {
        {"", say("story.network", joined(shape, " → "), Decimal::shortest(plan_.optimizer.rate),
                 say(descents.at(static_cast<std::size_t>(plan_.optimizer.descent))))},
        {say("label.forward"), say("story.network_forward", joined(functions, " "))},
        {say("label.loss"),
         say(is_softmax ? "story.softmax_loss" : losses.at(static_cast<std::size_t>(plan_.loss)))},
        {say("label.update"), describe_descent(plan_.optimizer, say)}};
    if (model.picks_class)
      lines.push_back(
          {say("label.answer"), say("story.argmax", is_softmax ? 0 : model.labels.rest)});
    describe_training(plan_, model, say, lines);
    return lines;
  }

  StopRule stop_rule(const Lesson& lesson) const override {
    return {2, lesson.early_stop ? "story.stop_limit" : "story.stop_never"};
  }

  std::shared_ptr<Commentator> commentator(const Voice& voice, const Model& model,
                                           Audience& audience) const override {
    return std::make_shared<NetworkCommentator>(plan_, voice, model, audience);
  }

  std::vector<Misconception> misconceive(const Model& model) const override {
    return network_misconceptions(plan_, model);
  }

  void draw(const Voice& /*voice*/, Wiring& wiring) const override {
    constexpr std::array signs = {"σ", "tanh", "ReLU", "Σ", "softmax"};
    for (std::size_t layer = 0; layer < plan_.activations.size(); ++layer) {
      for (Wiring::Node& node : wiring.columns[layer + 1])
        node.sign = signs.at(static_cast<std::size_t>(plan_.activations[layer]));
    }
  }

 private:
  NetworkPlan plan_;
};

}  // namespace

std::shared_ptr<const Kind> network_kind_of(NetworkPlan plan) {
  return std::make_shared<NetworkKind>(std::move(plan));
}

}  // namespace perceptrace
