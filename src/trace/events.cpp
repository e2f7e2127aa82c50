#include "trace/events.hpp"

#include <array>

namespace perceptrace {

std::string_view name_of(Stop stop) {
  constexpr std::array names = {"fixed", "converged", "cycle", "limit", "diverged"};
  return names.at(static_cast<std::size_t>(stop));
}

std::string_view name_of(Cause cause) {
  constexpr std::array names = {"not-separable", "needs-more-epochs", "bias-cannot-learn",
                                "needs-a-tie",   "rate-decayed",      "rounding"};
  return names.at(static_cast<std::size_t>(cause));
}

std::size_t parameter_count(const Model& model) {
  std::size_t count = 0;
  if (const auto* learner = model.as<Perceptron>()) count = learner->start.weights.size() + 1;
  if (const auto* network = model.as<Network>())
    for_each_parameter(network->start, true, [&](const Place&, double) { ++count; });
  return count;
}

Parameters starting_parameters(const Model& model) {
  return std::visit(Match{[](const McCullochPitts& neuron) { return Parameters(neuron.line); },
                          [](const Perceptron& learner) { return Parameters(learner.start); },
                          [](const Circuit&) { return Parameters(std::monostate()); },
                          [](const Network& network) { return Parameters(network.start); }},
                    model.kind);
}

Parameters parameters_before(const Step& step) {
  if (const auto* neuron = std::get_if<NeuronStep>(&step.work)) return neuron->line;
  if (const auto* network = std::get_if<NetworkStep>(&step.work)) return network->layers;
  return std::monostate();
}

Parameters parameters_after(const Step& step) {
  if (const auto* neuron = std::get_if<NeuronStep>(&step.work))
    return changed(neuron->line, neuron->updates);
  const auto* network = std::get_if<NetworkStep>(&step.work);
  if (network == nullptr) return std::monostate();
  Layers layers = network->layers;
  for (const WeightChange& change : network->updates) {
    Unit& unit = layers[change.at.layer].units[change.at.unit];
    (change.at.is_bias ? unit.bias : unit.weights[change.at.input]) = change.after;
  }
  return layers;
}

bool changes_parameters(const Step& step) {
  return std::visit(Match{[](const CircuitStep&) { return false; },
                          [](const auto& work) { return !work.updates.empty(); }},
                    step.work);
}

Line changed(Line line, const std::vector<Change>& changes) {
  for (std::size_t i = 0; i < changes.size(); ++i) {
    (i < line.weights.size() ? line.weights[i] : line.bias) = changes[i].after;
  }
  return line;
}

}  // namespace perceptrace
