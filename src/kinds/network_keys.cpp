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

Loss read_loss(const ModelFields& fields, Activation last, const Lesson& lesson,
               const Model& model) {
  const bool is_softmax = last == Activation::softmax;
  if (is_softmax) fields.value_or("loss", Json::string("cross_entropy"));
  const auto loss = fields.choice<Loss>("loss");
  const Field field = fields.required("loss");
  if (is_softmax && loss != Loss::cross_entropy) field.fail(message("lesson.softmax_loss"));
  if (is_softmax || loss != Loss::cross_entropy) return loss;
  if (last != Activation::sigmoid) field.fail(message("lesson.entropy_sigmoid"));
  const std::vector<double> targets = model.picks_class
                                          ? std::vector<double>{1.0 * lesson.labels.rest}
                                          : lesson.data.targets.to_doubles();
  for (const double target : targets) {
    if (target < 0 || target > 1) field.fail(message("lesson.entropy_targets"));
  }
  return loss;
}

bool ends_in_softmax(const Json& entry) {
  const Json* layers = entry.find("layers");
  const Json* last = layers == nullptr || layers->items.empty()
                         ? nullptr
                         : layers->items.back().find("activation");
  return last != nullptr && last->text == name_of(Activation::softmax);
}

Targets targets_of_network(const Json& entry) {
  if (ends_in_softmax(entry)) return Targets::classes;
  return entry.find("layers") == nullptr ? Targets::classes_or_numbers : Targets::any_numbers;
}

void read_layers(const ModelFields& fields, const Lesson& lesson, Random& random, Model& model,
                 NetworkPlan& plan) {
  std::vector<double> start;
  const Json uniform = Json::object().set("uniform", Json::numbers({-1, 1}));
  const std::vector<Field> entries = fields.required("layers").items(1, limits::layers);
  for (const Field& entry : entries) {
    const Fields layer(entry, {"units", "activation", "names", "weights", "biases", "learn_bias"});
    const bool is_last = &entry == &entries.back();
    const Activation f =
        plan.activations.emplace_back(layer.choice<Activation>("activation", activation_names()));
    if (f == Activation::softmax && !(is_last && lesson.has_classes()))
      layer.required("activation")
          .fail(message(is_last ? "lesson.softmax_classes" : "lesson.softmax_last"));

    const Field weights = layer.value_or("weights", uniform);
    if (weights.is(Json::Type::list))
      layer.value_or("units", Json::number(weights.json().items.size()));
    if (f == Activation::softmax)
      layer.value_or("units", Json::number(output_names(lesson, model).size()));
    const Field count = layer.required("units");
    const auto units = static_cast<std::size_t>(count.whole(1, limits::columns));
    const std::size_t inputs = add_layer(layer, units, entries.size(), lesson, model);
    if (start.size() + units * (inputs + 1) > limits::parameters)
      count.fail(message("lesson.network_too_large", limits::parameters));
    for (const Decimal& value :
         read_layer_start(weights, layer.value_or("biases", uniform), units, inputs, random))
      start.push_back(finite(entry, value));

    const auto own_flag = layer.optional("learn_bias");
    plan.learns_bias.push_back(own_flag ? own_flag->boolean() : fields.flag("learn_bias"));
    model.learns_bias |= plan.learns_bias.back();
  }
  model.start = Parameters(std::move(start));
}

void read_batch(const ModelFields& fields, Model& model, NetworkPlan& plan) {
  const Field batch = fields.value("batch");
  if (batch.is(Json::Type::number)) {
    plan.batch_rows = static_cast<std::size_t>(batch.whole(1, limits::rows));
    model.in_batches = plan.batch_rows > 1;
  } else if (batch.is(Json::Type::boolean)) {
    model.in_batches = batch.boolean();
  } else {
    batch.wanted(message("field.batch"));
  }
  if (fields.optional("reduce")) plan.reduce = fields.choice<Reduce>("reduce");
  if (!model.in_batches) plan.reduce = Reduce::sum;  // One row is its own mean.
}

void read_network(const ModelFields& fields, const Lesson& lesson, Random& random, Model& model) {
  if (fields.optional("hidden")) reshape_network(fields, lesson);
  NetworkPlan plan;
  model.picks_class = lesson.data.has_many_classes() || ends_in_softmax(fields.object().json());
  fields.flag("learn_bias");
  read_layers(fields, lesson, random, model, plan);
  plan.loss = read_loss(fields, plan.activations.back(), lesson, model);
  plan.optimizer = read_optimizer(fields);
  read_batch(fields, model, plan);
  if (const auto l2 = fields.optional("l2")) {
    if (l2->number() < 0) l2->wanted(message("field.not_negative"));
    plan.l2 = finite(*l2, l2->number());
  }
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
               Key::list(
                   "hidden", "[8]",
                   "The units of each hidden layer. It reshapes layers, or stands in their place.",
                   R"("type": ["array", "integer"], "items": {"type": "integer", "minimum": 0})"),
               Key::choice("loss", {"half_squared", "squared", "cross_entropy"},
                           "½Σe², Σe², or cross-entropy over sigmoid outputs or a softmax.",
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
               {"batch",
                "false",
                "The rows between two updates. With true, a whole epoch.",
                R"("type": ["boolean", "integer"], "minimum": 1)",
                {},
                Key::Drawer::conventions},
               Key::choice("reduce", {"sum", "mean"}, "How a batch's gradients become one.",
                           Key::Drawer::none),
               {"l2", "0", "λ. Each update adds λ × w to a weight's gradient. Biases are spared.",
                R"("type": "number", "minimum": 0)"},
               Key::positive("goal", "0.01",
                             "Optional. Stops after an epoch whose summed loss is below this.")},
      .read = read_network,
      .learns = true,
      .is_smooth = true,
      .schema = R"("anyOf": [{"required": ["layers"]}, {"required": ["hidden"]}])",
      .targets = targets_of_network,
      .summoned_by = "hidden",
      .table_keys = R"({"scale": "standard", "order": "reshuffle"})"};
}

}  // namespace perceptrace
