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
                  Labels /*labels*/) {
  const Line& line = std::get<Line>(parameters);
  return learner.arithmetic == Arithmetic::exact
             ? perceptron_answers<ExactWeights>(line, learner.rule, x)
             : perceptron_answers<DoubleWeights>(line, learner.rule, x);
}

Matrix answers_of(McCullochPitts neuron, const Parameters& parameters, const Matrix& x,
                  Labels labels) {
  neuron.line = std::get<Line>(parameters);
  Matrix all(1, x.rows());
  for (std::size_t row = 0; row < x.rows(); ++row) all.append(neuron.answer(x.row(row), labels));
  return all;
}

}  // namespace

Matrix answers(const Model& model, const Parameters& parameters, const Matrix& x, Labels labels) {
  return std::visit([&](const auto& kind) { return answers_of(kind, parameters, x, labels); },
                    model.kind);
}

}  // namespace perceptrace
