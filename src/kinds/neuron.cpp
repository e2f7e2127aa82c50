#include "kinds/neuron.hpp"

#include "lesson/generators.hpp"
#include "number/exact_weights.hpp"
#include "tell/voice.hpp"

namespace perceptrace {
namespace {

/// Writes out "zero", and a lone 0 where a list is due.
Field with_zero_written_out(const Field& field, Json zeros) {
  if (field.json().text == "zero" || field.json().text == "0") {
    zeros.key = field.json().key;
    field.json() = std::move(zeros);
  }
  return field;
}

Decimal weigh(const std::vector<Decimal>& weights, const Numbers& x) {
  return x.is_exact() ? dot(weights, x.decimals()) : dot(weights, x.all_exact());
}
double weigh(const std::vector<double>& weights, const Numbers& x) {
  return dot(weights, x.all_real());
}

/// `weights` ends with the bias.
template <class Number>
Answerer answerer_of(const Model& model, Arithmetic arithmetic, std::vector<Number> weights) {
  const Number bias = weights.back();
  weights.pop_back();
  return [&model, weights, bias, levels = Numbers(arithmetic, 2)](const Numbers& x,
                                                                  Answer& answer) mutable {
    constexpr std::size_t sum = 0;
    constexpr std::size_t z = 1;
    const Number weighed = weigh(weights, x);
    levels.set(sum, weighed);
    levels.set(z, weighed + bias);
    if (!levels.is_finite(z)) throw DoubleOverflow();
    answer.level = levels.estimate(model.wording == Wording::threshold ? sum : z);
    if (answer.layers.empty()) answer.layers.emplace_back(Arithmetic::exact, 1);
    answer.layers[0].set(0, answer_of(model, weighed + bias, model.labels.fire));
  };
}

}  // namespace

void read_neuron(const ModelFields& fields, const Lesson& lesson, Model& model) {
  const auto threshold = fields.optional("threshold");
  if (threshold && fields.optional("bias")) threshold->fail(message("lesson.bias_and_threshold"));
  if (lesson.outputs.size() != 1)
    fields.object().fail(message("lesson.one_output", lesson.outputs.size()));
  model.wording = threshold ? Wording::threshold : Wording::bias;
  model.shape = {{lesson.inputs.size(), 1}};
}

std::vector<Decimal> read_weights(const Field& field, const Words& inputs) {
  std::vector<Decimal> weights = field.numbers();
  if (weights.size() != inputs.size())
    field.fail(message("lesson.weight_count", weights.size(), inputs.size(), listed(inputs)));
  return weights;
}

AtZero read_at_zero(const ModelFields& fields, const Lesson& lesson) {
  const Field field = fields.value("at_zero");
  fields.choice<AtZero>("at_zero");  // Each kind allows its own, in its own order.
  const auto at_zero = field.choice<AtZero>({"fire", "rest", "mistake", "undecided"});
  if (at_zero == AtZero::undecided && lesson.labels.rest == 0)
    field.fail(message("lesson.undecided_labels"));
  return at_zero;
}

void read_learning_neuron(const ModelFields& fields, const Lesson& lesson, Random& random,
                          Model& model) {
  read_neuron(fields, lesson, model);
  const std::size_t inputs = lesson.inputs.size();
  Line start;
  const Field weights =
      with_zero_written_out(fields.value("weights"), Json::numbers(std::vector<Decimal>(inputs)));
  start.weights = weights.is(Json::Type::object) ? draw_uniform(weights, inputs, random)
                                                 : read_weights(weights, lesson.inputs);

  const bool threshold = model.wording == Wording::threshold;
  const Field field =
      with_zero_written_out(fields.value(threshold ? "threshold" : "bias"), Json::number(0));
  const Decimal value =
      field.is(Json::Type::object) ? draw_uniform(field, 1, random)[0] : field.number();
  start.bias = threshold ? -value : value;
  model.start = parameters_of(std::move(start));
  model.at_zero = read_at_zero(fields, lesson);
  model.learns_bias = fields.flag("learn_bias");
}

Answerer neuron_answerer(const Model& model, const Parameters& parameters, Arithmetic arithmetic) {
  if (arithmetic == Arithmetic::doubles)
    return answerer_of(model, arithmetic, parameters.all_real());
  return answerer_of(model, arithmetic, parameters.all_exact());
}

std::vector<int> neuron_labels(const Model& model, const Mean& kept, const Matrix& x,
                               std::span<const std::int8_t> targets) {
  const ExactWeights weights(line_of(kept.sums), x);
  Model scaled = model;  // The sums are that many times the mean, and so must the band be.
  if (model.margin) scaled.margin = *model.margin * kept.steps;
  std::vector<int> labels;
  for (std::size_t row = 0; row < x.rows(); ++row)
    labels.push_back(
        answer_of(scaled, weights, row, targets.empty() ? model.labels.fire : targets[row]));
  return labels;
}

Definitions::Line firing_rule(const Voice& voice, const Model& model, const std::string& weighing) {
  const Language& say = voice.say;
  const bool threshold = model.wording == Wording::threshold;
  const std::string against = !threshold     ? "0"
                              : model.learns ? say("term.threshold")
                                             : say("step.threshold", -line_of(model.start).bias);
  const std::string test = (threshold ? say("term.sum") : "z") + " " +
                           std::string(firing_relation(model.at_zero)) + " " + against;
  const std::string formula =
      !weighing.empty() ? weighing : say(threshold ? "story.sum" : "story.z");
  if (model.at_zero == AtZero::undecided) {
    const Decimal band = model.margin.value_or(0);
    return {say("label.forward"),
            say("story.fires_or_undecided", formula,
                threshold ? say("step.sum_less_threshold") : "z", band, -band)};
  }
  return {say("label.forward"),
          say(model.at_zero == AtZero::mistake ? "story.fires_or_tie" : "story.fires", formula,
              model.labels.fire, test, model.labels.rest)};
}

std::string offset_rule(const Voice& voice, const Model& model, const std::string& push) {
  if (!model.learns_bias) return voice.say("story.offset_held", voice.offset_name(model.wording));
  return voice.say(model.wording == Wording::bias ? "story.bias_update" : "story.threshold_update",
                   push);
}

}  // namespace perceptrace
