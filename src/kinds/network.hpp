// "kind": "network". Its parts are in the files network_*.cpp.
#pragma once

#include "lesson/keys.hpp"
#include "lesson/lesson.hpp"
#include "model/network.hpp"

namespace perceptrace {

/// How a batch's gradients become one.
enum class Reduce { sum, mean };

/// What a lesson says of a network, besides its shape and its start.
struct NetworkPlan {
  std::vector<Activation> activations;  // by layer
  std::vector<bool> learns_bias;        // by layer
  Loss loss = Loss::half_squared;
  std::size_t batch_rows = 0;  // of a mini-batch. It is 0 where a batch is a whole epoch.
  Reduce reduce = Reduce::sum;
  double l2 = 0;
  Optimizer<double> optimizer;
  std::optional<double> goal;
};

std::shared_ptr<const Kind> network_kind_of(NetworkPlan plan);
std::vector<Misconception> network_misconceptions(const NetworkPlan& plan, const Model& model);
Method network_method(const NetworkPlan& plan, const Model& model);
std::unique_ptr<Player> network_player(const NetworkPlan& plan, const Model& model,
                                       const Lesson& lesson);

/// Writes out `layers` as `hidden` asks. A network that had none also gets the settings that suit
/// the lesson's rows.
void reshape_network(const ModelFields& fields, const Lesson& lesson);

/// Where there is a unit for each class, the true class's has the target 1.
inline std::vector<double> class_targets(const NetworkPlan& plan, const Model& model,
                                         std::size_t own) {
  std::vector<double> targets(model.shape.outputs(), plan.activations.back() == Activation::softmax
                                                         ? 0
                                                         : model.labels.rest);
  targets[own] = 1;
  return targets;
}

/// Visits each weight and bias, in the order of Parameters.
template <class AnyNetwork, class Visit>
void for_each_weight(AnyNetwork& network, const Visit& visit) {
  std::size_t index = 0;
  for (auto& layer : network.layers) {
    for (auto& unit : layer.units) {
      for (auto& weight : unit.weights) visit(weight, index++);
      visit(unit.bias, index++);
    }
  }
}

template <class Number>
Network<Number> network_of(const NetworkPlan& plan, const Model& model,
                           const std::vector<Number>& parameters) {
  Network<Number> network{.loss = plan.loss};
  for (std::size_t index = 0; index < model.shape.layers(); ++index) {
    auto& layer = network.layers.emplace_back();
    const std::size_t units = model.shape.units_in(index);
    layer.f = plan.activations[index];
    layer.learn_bias = plan.learns_bias[index];
    layer.units.resize(units, {std::vector<Weight<Number>>(model.shape.inputs_to(index))});
    layer.z = layer.a = layer.delta = std::vector<Number>(units);
  }
  for_each_weight(network, [&](auto& weight, std::size_t i) { weight.value = parameters[i]; });
  return network;
}

}  // namespace perceptrace
