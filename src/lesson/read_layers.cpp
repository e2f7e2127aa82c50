#include "lesson/read_layers.hpp"

#include "lesson/generators.hpp"
#include "message/limits.hpp"

namespace perceptrace {
namespace {

double finite(const Field& field, const Decimal& value) {
  if (!std::isfinite(value.to_double())) field.wanted(message("field.within", "1e308"));
  return value.to_double();
}

/// A number from 0 up to, but not including, 1.
double read_share(const Field& field) {
  const double share = field.number().to_double();
  if (share < 0 || share >= 1) field.wanted(message("field.share"));
  return share;
}

std::vector<Decimal> unit_weights(const Field& field, std::size_t inputs) {
  std::vector<Decimal> weights = field.numbers();
  if (weights.size() != inputs) field.fail(message("lesson.unit_weights", weights.size(), inputs));
  return weights;
}

/// Outputs go by the lesson's names for them. Hidden units are h1, h2, or h1.1, h2.1 in a deep
/// model.
Words unit_names(const Fields& fields, std::size_t layer, std::size_t layers, std::size_t units,
                 const Lesson& lesson) {
  const bool is_last = layer + 1 == layers;
  if (is_last && units != lesson.outputs.size()) {
    fields.object().fail(message("lesson.output_units", units, lesson.outputs.size()));
  }
  if (const auto names = fields.optional("names")) {
    names->items(units, units);
    return names->names(units);
  }
  if (is_last) return lesson.outputs;
  Words names;
  const std::string prefix = layers > 2 ? "h" + std::to_string(layer + 1) + "." : "h";
  while (names.size() < units) names.push_back(prefix + std::to_string(names.size() + 1));
  return names;
}

Optimizer read_optimizer(const Fields& fields) {
  Optimizer optimizer;
  optimizer.kind = fields.choice<Optimizer::Kind>("optimizer", {"sgd", "momentum", "adam"});
  const auto value_or = [&](const char* key, double usual) {
    return fields.value_or(key, Json::number(Decimal::shortest(usual)));
  };
  const Field rate = value_or("rate", optimizer.rate);
  optimizer.rate = finite(rate, rate.positive());
  if (optimizer.kind == Optimizer::Kind::momentum || fields.optional("momentum")) {
    optimizer.momentum = read_share(value_or("momentum", optimizer.momentum));
  }
  if (optimizer.kind == Optimizer::Kind::adam || fields.optional("betas") ||
      fields.optional("epsilon")) {
    const Json usual =
        Json::numbers({Decimal::shortest(optimizer.beta1), Decimal::shortest(optimizer.beta2)});
    const std::vector<Field> betas = fields.value_or("betas", usual).items(2, 2);
    optimizer.beta1 = read_share(betas[0]);
    optimizer.beta2 = read_share(betas[1]);
    const Field epsilon = value_or("epsilon", optimizer.epsilon);
    optimizer.epsilon = finite(epsilon, epsilon.positive());
  }
  return optimizer;
}

void check_cross_entropy(const Field& field, const Network& network, const Matrix& targets) {
  if (network.start.back().activation != Activation::sigmoid)
    field.fail(message("lesson.entropy_sigmoid"));
  for (const double target : targets.to_doubles()) {
    if (target < 0 || target > 1) field.fail(message("lesson.entropy_targets"));
  }
}

}  // namespace

const Words& activation_names() {
  static const Words names = {"sigmoid", "tanh", "relu", "linear"};
  return names;
}

void read_circuit(const Fields& fields, const Lesson& lesson, Model& model) {
  Circuit& circuit = model.kind.emplace<Circuit>();
  model.wording = Wording::threshold;
  const auto at_zero = fields.choice<AtZero>("at_zero", {"fire", "rest"});
  const std::vector<Field> entries = fields.required("layers").items(1, limits::layers);
  std::size_t inputs = lesson.inputs.size();
  for (const Field& entry : entries) {
    const Fields layer(entry, {"names", "weights", "thresholds"});
    const std::vector<Field> weights = layer.required("weights").items(1, limits::columns);
    const std::vector<Field> thresholds =
        layer.required("thresholds").items(weights.size(), weights.size());
    model.units.push_back(
        unit_names(layer, circuit.layers.size(), entries.size(), weights.size(), lesson));
    auto& units = circuit.layers.emplace_back();
    for (std::size_t unit = 0; unit < weights.size(); ++unit) {
      units.push_back(
          {{unit_weights(weights[unit], inputs), -thresholds[unit].number()}, at_zero, {}});
    }
    inputs = units.size();
  }
}

void read_layer_values(const Field& weights, const Field& biases, Layer& layer, Random& random) {
  const std::size_t units = layer.units.size();
  const bool draws_weights = weights.is(Json::Type::object);
  if (!draws_weights) weights.items(units, units);
  for (std::size_t unit = 0; unit < units; ++unit) {
    std::vector<double>& own = layer.units[unit].weights;
    const auto values = draws_weights ? draw_uniform(weights, own.size(), random)
                                      : unit_weights(weights.item(unit), own.size());
    for (std::size_t i = 0; i < own.size(); ++i) own[i] = finite(weights, values[i]);
  }
  if (!biases.is(Json::Type::object)) biases.items(units, units);
  const auto values =
      biases.is(Json::Type::object) ? draw_uniform(biases, units, random) : biases.numbers();
  for (std::size_t unit = 0; unit < units; ++unit)
    layer.units[unit].bias = finite(biases, values[unit]);
}

void read_network(const Fields& fields, const Lesson& lesson, Random& random, Model& model) {
  Network& network = model.kind.emplace<Network>();
  const Json uniform = Json::object().set("uniform", Json::numbers({-1, 1}));
  const std::vector<Field> entries = fields.required("layers").items(1, limits::layers);
  std::size_t inputs = lesson.inputs.size();
  std::size_t parameters = 0;
  for (const Field& entry : entries) {
    const Fields own(entry, {"units", "activation", "names", "weights", "biases"});
    const Field weights = own.value_or("weights", uniform);
    const Field count = weights.is(Json::Type::list)
                            ? own.value_or("units", Json::number(weights.json().items.size()))
                            : own.required("units");
    const auto units = static_cast<std::size_t>(count.whole(1, limits::columns));
    parameters += units * (inputs + 1);
    if (parameters > limits::parameters)
      count.fail(message("lesson.network_too_large", limits::parameters));

    model.units.push_back(unit_names(own, network.start.size(), entries.size(), units, lesson));
    network.start.push_back({own.choice<Activation>("activation", activation_names()),
                             std::vector<Unit>(units, Unit{std::vector<double>(inputs)})});
    read_layer_values(weights, own.value_or("biases", uniform), network.start.back(), random);
    inputs = units;
  }
  network.loss = fields.choice<Loss>("loss", {"half_squared", "squared", "cross_entropy"});
  if (network.loss == Loss::cross_entropy)
    check_cross_entropy(fields.required("loss"), network, lesson.data.targets);
  network.optimizer = read_optimizer(fields);
  network.learn_bias = fields.flag("learn_bias", true);
  network.batch = fields.flag("batch", false);
  if (const auto goal = fields.optional("goal")) network.goal = finite(*goal, goal->positive());
}

}  // namespace perceptrace
