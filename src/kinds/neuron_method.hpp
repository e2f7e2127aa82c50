// Writes down a single neuron's step. A kind runs its rule on these givens, and has the results
// named.
#pragma once

#include "lesson/model.hpp"
#include "working/functions.hpp"

namespace perceptrace {

struct TermNeuron {
  Terms weights;
  Term bias;
};

/// Its weights stand in the slots from `first` on, and then its bias.
TermNeuron neuron_at(Method& method, Slot first, std::size_t inputs);

/// Names z = w·x + b and its parts, and opens the line on which the unit's answer follows. With a
/// threshold that line gives the sum, and not z.
Decision name_weighing(Method& method, const Term& z, Wording wording, Told told, Place at = {});

class NeuronMethod {
 public:
  NeuronMethod(const Model& model, Arithmetic arithmetic, std::size_t inputs);
  NeuronMethod(const Model& model, Arithmetic arithmetic)
      : NeuronMethod(model, arithmetic, model.shape.inputs()) {}
  NeuronMethod(const NeuronMethod&) = delete;

  Method method;
  const Terms x;
  const Term target;
  const TermNeuron neuron;

  /// Running totals for a batch, as further givens.
  TermNeuron add_totals();

  void name_answer(const Term& z, const Term& y, const Term& error, const Term* veto = nullptr);
  /// `after` is the neuron with its changes added. Its bias may have none. With `only_if`, a
  /// weight's line is told just where its own given is not 0.
  void name_update(const TermNeuron& after, const Terms& only_if = {});
  /// The same where `totals` took the changes, and the neuron takes them when the epoch ends.
  void name_batch(const TermNeuron& totals);

 private:
  /// Each weight that has changed, and the bias if it has, with its place.
  std::vector<std::pair<Term, Place>> changed(const TermNeuron& after);
  bool is_threshold(const Place& at) const {
    return at.is_bias && model_.wording == Wording::threshold;
  }
  Slot parameter(const Place& at) const { return method.first_parameter() + at.input; }

  const Model& model_;
  Slot threshold_ = no_slot;
};

}  // namespace perceptrace
