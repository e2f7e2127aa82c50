#include "classroom/drill.hpp"

namespace perceptrace {
namespace {

/// What the rule needs of a vector, with no copies made.
struct Inputs {
  const std::vector<Decimal>& cells;
};
struct Multiple {
  Decimal factor;
  Inputs of;
};
struct Weights {
  std::vector<Decimal> cells;

  void operator+=(const Multiple& more) {
    for (std::size_t i = 0; i < cells.size(); ++i) cells[i] += more.factor * more.of.cells[i];
  }
};

Multiple operator*(Decimal factor, Inputs x) { return {std::move(factor), x}; }
Decimal dot(const Weights& w, Inputs x) { return perceptrace::dot(w.cells, x.cells); }

}  // namespace

Drill::Tally Drill::tally(std::int64_t epochs, std::int64_t most_updates) const {
  using Neuron = std::pair<Weights, Decimal>;
  Neuron neuron{{learner.start.weights}, learner.start.bias};
  Neuron next = learner.batch ? neuron : Neuron();
  Tally tally;
  // After a clean epoch, every other is the same.
  for (std::int64_t epoch = 1; epoch <= epochs && tally.first_clean_epoch == 0; ++epoch) {
    const std::int64_t before = tally.updates;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto attempt = learn(neuron, learner.batch ? next : neuron, Inputs{rows[row]},
                                 targets[row], learner.rate, learner.rule);
      tally.has_tie |= attempt.z.sign() == 0;
      if (attempt.error != 0 && ++tally.updates > most_updates) return tally;
    }
    if (learner.batch) neuron = next;
    if (tally.updates == before) tally.first_clean_epoch = epoch;
  }
  tally.end = {std::move(neuron.first.cells), neuron.second};
  return tally;
}

}  // namespace perceptrace
