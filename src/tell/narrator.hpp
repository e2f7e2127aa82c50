// Turns events into annotated arithmetic. The text, the page and the stepper all show these notes.
#pragma once

#include "format/notes.hpp"
#include "tell/layer_narrator.hpp"
#include "tell/neuron_narrator.hpp"

namespace perceptrace {

class Narrator {
 public:
  Narrator(const Voice& voice, Pace pace);

  /// "Epoch 1, row 2", the inputs and the target.
  void heading(const Step& step, std::string& text) const;
  /// Leaves out why the rule works.
  void skip_why() { told_why_ = true; }
  /// The notes are valid until the next call.
  const Notes& notes(const Step& step);
  const Notes& notes(const EpochEnd& end);

 private:
  const Voice& voice_;
  bool told_why_ = false;
  std::vector<std::variant<NeuronNarrator, LayerNarrator>> tellers_;  // one for each model
  Notes notes_;
  /// What follows "Epoch 1, row 2" never changes, so it is kept for the first rows.
  mutable std::vector<std::string> row_texts_;
};

}  // namespace perceptrace
