#include "lesson/read_model.hpp"

#include <cmath>

#include "lesson/generators.hpp"
#include "lesson/read_layers.hpp"
#include "message/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

std::vector<Decimal> given_weights(const Field& field, const Words& inputs) {
  std::vector<Decimal> weights = field.numbers();
  if (weights.size() != inputs.size()) {
    field.fail(message("lesson.weight_count", weights.size(), inputs.size(), listed(inputs)));
  }
  return weights;
}

/// Writes out "zero", and a lone 0 where a list is due.
Field with_zero_written_out(const Field& field, Json zeros) {
  if (field.json().text == "zero" || field.json().text == "0") {
    zeros.key = field.json().key;
    field.json() = std::move(zeros);
  }
  return field;
}

Wording read_wording(const Fields& fields) {
  const auto threshold = fields.optional("threshold");
  if (threshold && fields.optional("bias")) threshold->fail(message("lesson.bias_and_threshold"));
  return threshold ? Wording::threshold : Wording::bias;
}

Line starting_line(const Fields& fields, const Words& inputs, Random& random) {
  Line start;
  const Json zeros = Json::numbers(std::vector<Decimal>(inputs.size()));
  const Field weights = with_zero_written_out(fields.value_or("weights", zeros), zeros);
  start.weights = weights.is(Json::Type::object) ? draw_uniform(weights, inputs.size(), random)
                                                 : given_weights(weights, inputs);

  const bool threshold = read_wording(fields) == Wording::threshold;
  const Json zero = Json::number(0);
  const Field field =
      with_zero_written_out(fields.value_or(threshold ? "threshold" : "bias", zero), zero);
  const Decimal value =
      field.is(Json::Type::object) ? draw_uniform(field, 1, random)[0] : field.number();
  start.bias = threshold ? -value : value;
  return start;
}

Decay read_decay(const Field& field, const Decimal& rate, std::int64_t epochs) {
  const Fields fields(field, {"factor", "every"});
  const Field factor = fields.required("factor");
  Decay decay{factor.positive(), fields.whole("every", 1, 1, limits::epochs)};
  if (decay.factor > 1) factor.wanted(message("field.fraction"));

  const int exponent = decay.factor.magnitude();
  const double places_lost =
      -exponent - std::log10((decay.factor * Decimal::power_of_ten(-exponent)).estimate());
  const double room = limits::decayed_places + rate.magnitude();
  const std::int64_t decays = (epochs - 1) / decay.every;
  if (static_cast<double>(decays) * places_lost > room) {
    field.fail(message("lesson.decays_too_far", limits::decayed_places,
                       static_cast<std::int64_t>(room / places_lost) * decay.every));
  }
  return decay;
}

McCullochPitts read_mcculloch_pitts(const Fields& fields, const Lesson& lesson) {
  McCullochPitts neuron;
  neuron.line.weights = given_weights(fields.required("weights"), lesson.inputs);
  const auto bias = fields.optional("bias");
  neuron.line.bias = bias ? bias->number() : -fields.required("threshold").number();
  neuron.at_zero = fields.choice<AtZero>("at_zero", {"fire", "rest"});
  if (const auto veto = fields.optional("veto")) {
    for (const Field& input : veto->items()) neuron.veto.push_back(input.one_of(lesson.inputs));
  }
  return neuron;
}

Perceptron read_perceptron(const Fields& fields, const Lesson& lesson, Random& random) {
  Perceptron learner;
  learner.start = starting_line(fields, lesson.inputs, random);
  learner.rate = fields.value_or("rate", Json::number(Decimal::power_of_ten(-1))).positive();
  learner.rule = {lesson.labels, fields.choice<AtZero>("at_zero", {"fire", "rest", "mistake"}),
                  fields.choice<Update>("update", {"error", "target"}),
                  fields.flag("learn_bias", true)};
  learner.batch = fields.flag("batch", false);
  if (const auto decay = fields.optional("decay")) {
    learner.decay = read_decay(*decay, learner.rate, lesson.epochs);
    if (learner.decay->factor == 1) learner.decay.reset();  // The rate is constant after all.
  }
  learner.keep = fields.choice<Keep>("keep", {"last", "best"});
  learner.arithmetic = fields.choice<Arithmetic>("arithmetic", {"exact", "double"});
  return learner;
}

}  // namespace

const Words& model_kinds() {
  static const Words kinds = {"mp", "perceptron", "circuit", "network"};
  return kinds;
}

Words model_keys(std::string_view kind) {
  if (kind == "mp") return {"name", "kind", "weights", "bias", "threshold", "at_zero", "veto"};
  if (kind == "perceptron") {
    return {"name",   "kind",       "weights", "bias",  "threshold", "rate",      "at_zero",
            "update", "learn_bias", "batch",   "decay", "keep",      "arithmetic"};
  }
  if (kind == "circuit") return {"name", "kind", "layers", "at_zero"};
  if (kind == "network") {
    return {"name",     "kind",  "layers",  "loss",       "optimizer", "rate",
            "momentum", "betas", "epsilon", "learn_bias", "batch",     "goal"};
  }
  return {};
}

bool kind_learns(std::string_view kind) { return kind == "perceptron" || kind == "network"; }

Model read_model(const Field& field, const Lesson& lesson, Random& random) {
  if (field.is(Json::Type::object) && field.json().find("kind") == nullptr) {
    const Fields may_be_misspelt(field, model_keys("perceptron"));
  }
  const std::string kind = model_kinds()[field.member("kind").one_of(model_kinds())];
  const Fields fields(field, model_keys(kind));
  Model model{fields.required("name").name(), read_wording(fields), {}};
  if (kind == "circuit") {
    read_circuit(fields, lesson, model);
  } else if (kind == "network") {
    read_network(fields, lesson, random, model);
  } else if (lesson.outputs.size() != 1) {
    field.fail(message("lesson.one_output", lesson.outputs.size()));
  } else if (kind == "mp") {
    model.kind = read_mcculloch_pitts(fields, lesson);
  } else {
    model.kind = read_perceptron(fields, lesson, random);
  }
  return model;
}

}  // namespace perceptrace
