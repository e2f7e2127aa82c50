#include "trace/answers.hpp"

#include "number/double_weights.hpp"
#include "number/exact_weights.hpp"

namespace perceptrace {
namespace {

template <class Weights>
Matrix perceptron_answers(const Line& line, const Rule& rule, const Matrix& x) {
  const Weights weights(line, x);
  Matrix all(1, x.rows());
  for (std::size_t row = 0; row < x.rows(); ++row)
    all.append(forward(weights, row, rule.labels.fire, rule));
  return all;
}

Matrix answers_of(const Perceptron& learner, const Parameters& parameters, const Matrix& x,
                  const Lesson& /*lesson*/) {
  const Line& line = std::get<Line>(parameters);
  return learner.arithmetic == Arithmetic::exact
             ? perceptron_answers<ExactWeights>(line, learner.rule, x)
             : perceptron_answers<DoubleWeights>(line, learner.rule, x);
}

Matrix answers_of(McCullochPitts neuron, const Parameters& parameters, const Matrix& x,
                  const Lesson& lesson) {
  neuron.line = std::get<Line>(parameters);
  Matrix all(1, x.rows());
  for (std::size_t row = 0; row < x.rows(); ++row)
    all.append(neuron.answer(x.row(row), lesson.labels));
  return all;
}

Matrix answers_of(const Circuit& circuit, const Parameters& /*parameters*/, const Matrix& x,
                  const Lesson& lesson) {
  Matrix all(lesson.outputs.size(), x.rows());
  for (std::size_t row = 0; row < x.rows(); ++row) {
    const std::vector<Circuit::Pass> passes = circuit.forward(x.row(row), lesson.labels);
    for (const Decimal& a : passes.back().a) all.append(a);
  }
  return all;
}

Matrix answers_of(const Network& /*network*/, const Parameters& parameters, const Matrix& x,
                  const Lesson& lesson) {
  Matrix all(lesson.outputs.size(), x.rows());
  Passes passes;
  for (std::size_t row = 0; row < x.rows(); ++row) {
    forward(std::get<Layers>(parameters), to_doubles(x.row(row)), passes);
    for (const double a : passes.back().a) {
      if (!std::isfinite(a)) throw AnswerOverflow(row);
      all.append(lesson.data.labelled ? nearer_label(a, lesson.labels) : DoubleWeights::decimal(a));
    }
  }
  return all;
}

}  // namespace

Matrix answers(const Model& model, const Parameters& parameters, const Matrix& x,
               const Lesson& lesson) {
  return std::visit([&](const auto& kind) { return answers_of(kind, parameters, x, lesson); },
                    model.kind);
}

}  // namespace perceptrace
