// How a network is written in a lesson.
#include "kinds/common_keys.hpp"
#include "kinds/layers.hpp"
#include "kinds/network.hpp"
#include "lesson/generators.hpp"
#include "message/limits.hpp"
#include "working/functions.hpp"

namespace perceptrace {
namespace {

double finite(const Field& field, const Decimal& value) {
  if (!std::isfinite(value.to_double())) field.wanted(message("field.within", "1e308"));
  return value.to_double();
}

double read_positive(const Field& field) { return finite(field, field.positive()); }

/// A number from 0 up to, but not including, 1.
double read_share(const Field& field) {
  const double share = field.number().to_double();
  if (share < 0 || share >= 1) field.wanted(message("field.share"));
  return share;
}

/// Only the keys that it uses, or that the lesson gives, get their defaults written in.
Optimizer<double> read_optimizer(const ModelFields& fields) {
  Optimizer<double> optimizer{fields.choice<Descent>("optimizer"),
                              read_positive(fields.value("rate"))};
  if (optimizer.descent == Descent::momentum || fields.optional("momentum"))
    optimizer.momentum = read_share(fields.value("momentum"));
  if (optimizer.descent == Descent::adam || fields.optional("betas") ||
      fields.optional("epsilon")) {
    const std::vector<Field> betas = fields.value("betas").items(2, 2);
    optimizer.beta1 = read_share(betas[0]);
    optimizer.beta2 = read_share(betas[1]);
    optimizer.epsilon = read_positive(fields.value("epsilon"));
  }
  return optimizer;
}

void check_cross_entropy(const Field& field, const NetworkPlan& plan, const Matrix& targets) {
  if (plan.activations.back() != Activation::sigmoid) field.fail(message("lesson.entropy_sigmoid"));
  for (const double target : targets.to_doubles()) {
    if (target < 0 || target > 1) field.fail(message("lesson.entropy_targets"));
  }
}

/// Appends a layer's start. All of its weights are drawn before any of its biases.
void read_start(const Field& weights, const Field& biases, std::size_t units, std::size_t inputs,
                Random& random, std::vector<double>& start) {
  const std::size_t first = start.size();
  const bool draws_weights = weights.is(Json::Type::object);
  if (!draws_weights) weights.items(units, units);
  for (std::size_t unit = 0; unit < units; ++unit) {
    for (const Decimal& weight : draws_weights ? draw_uniform(weights, inputs, random)
                                               : read_unit_weights(weights.item(unit), inputs))
      start.push_back(finite(weights, weight));
    start.push_back(0);
  }
  const bool draws_biases = biases.is(Json::Type::object);
  if (!draws_biases) biases.items(units, units);
  const auto values = draws_biases ? draw_uniform(biases, units, random) : biases.numbers();
  for (std::size_t unit = 0; unit < units; ++unit)
    start[first + unit * (inputs + 1) + inputs] = finite(biases, values[unit]);
}

void read_network(const ModelFields& fields, const Lesson& lesson, Random& random, Model& model) {
  NetworkPlan plan;
  std::vector<double> start;
  const Json uniform = Json::object().set("uniform", Json::numbers({-1, 1}));
  const std::vector<Field> entries = fields.required("layers").items(1, limits::layers);
  for (const Field& entry : entries) {
    const Fields layer(entry, {"units", "activation", "names", "weights", "biases"});
    const Field weights = layer.value_or("weights", uniform);
    const Field count = weights.is(Json::Type::list)
                            ? layer.value_or("units", Json::number(weights.json().items.size()))
                            : layer.required("units");
    const auto units = static_cast<std::size_t>(count.whole(1, limits::columns));
    const std::size_t inputs = add_layer(layer, units, entries.size(), lesson, model);
    if (start.size() + units * (inputs + 1) > limits::parameters)
      count.fail(message("lesson.network_too_large", limits::parameters));
    plan.activations.push_back(layer.choice<Activation>("activation", activation_names()));
    read_start(weights, layer.value_or("biases", uniform), units, inputs, random, start);
  }
  model.start = Parameters(std::move(start));
  plan.loss = fields.choice<Loss>("loss");
  if (plan.loss == Loss::cross_entropy)
    check_cross_entropy(fields.required("loss"), plan, lesson.data.targets);
  plan.optimizer = read_optimizer(fields);
  model.learns_bias = fields.flag("learn_bias");
  model.in_batches = fields.flag("batch");
  if (const auto goal = fields.optional("goal")) plan.goal = read_positive(*goal);
  model.kind = network_kind_of(std::move(plan));
}

}  // namespace

KindEntry network_kind() {
  const std::string share = R"("type": "number", "minimum": 0, "exclusiveMaximum": 1)";
  return {
      .name = "network",
      .usual_model_name = "network",
      .about = "Layers that learn by backpropagation, in doubles.",
      .keys = {layers_key(R"([{"units": 2}, {"units": 1}])", "network_layer"),
               Key::choice("loss", {"half_squared", "squared", "cross_entropy"},
                           "½Σe², Σe², or binary cross-entropy over sigmoid outputs.",
                           Key::Drawer::none),
               Key::choice("optimizer", {"sgd", "momentum", "adam"},
                           "How a gradient becomes a change of weight.", Key::Drawer::learning),
               keys::rate("0.1"),
               {"momentum", "0.9", "The share of its velocity that momentum keeps.", share},
               Key::list(
                   "betas", "[0.9, 0.999]", "Adam's β₁ and β₂.",
                   R"("type": "array", "items": {)" + share + R"(}, "minItems": 2, "maxItems": 2)"),
               Key::positive("epsilon", "1e-8", "Adam's ε."),
               keys::learn_bias(),
               keys::batch(),
               Key::positive("goal", "0.01",
                             "Optional. Stops after an epoch whose summed loss is below this.")},
      .read = read_network,
      .learns = true,
      .is_smooth = true,
      .schema = R"("required": ["layers"])"};
}

}  // namespace perceptrace
