// Tells the steps of one McCulloch-Pitts neuron or perceptron.
#pragma once

#include "format/notes.hpp"
#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

class NeuronNarrator {
 public:
  /// `told_why` is shared by all the models, since once is enough to say why the rule works.
  NeuronNarrator(const Voice& voice, const Model& model, Pace pace, bool& told_why);

  void tell(const Step& event, Notes& notes);
  void tell(const EpochEnd& end, Notes& notes);

 private:
  void forward(const NeuronStep& step, bool in_full, Note& note) const;
  void error(const NeuronStep& step, Note& note) const;
  void update(const Visit& at, const NeuronStep& step, Notes& notes);
  bool has_remarks_left() const;
  std::string update_remark(const NeuronStep& step, std::size_t parameter);
  void why(const NeuronStep& step, Notes& notes) const;
  void batch_update(const EpochEnd& end, Notes& notes) const;

  /// Starts a line for each parameter, or the first few and the last, and lets `fill` finish it.
  template <class Fill>
  void for_each_parameter(std::string_view label, std::size_t count, Notes& notes,
                          const Fill& fill) const;
  bool is_threshold(std::size_t parameter) const;

  const Voice& voice_;
  const Model& model_;
  const Perceptron* learner_;
  Pace pace_;
  AtZero at_zero_;

  /// Wording that nearly every step needs.
  struct {
    std::string forward, error, update, sum, so_fires, so_rests, right, wrong_again, fired, rested;
    std::string tie_fires, tie_rests, no_change, save;
    Cells parameters;  // padded to one width
  } words_;
  std::vector<std::pair<std::string, std::size_t>> formulas_;  // of the update in hand, with widths

  // What the reader has been told already.
  std::int64_t first_epoch_ = 0;
  std::int64_t last_epoch_ = 0;
  bool& told_why_;
  int zero_remarks_ = 0;
  int undo_remarks_ = 0;
  std::vector<Decimal> last_corrections_;
  std::size_t last_corrected_row_ = 0;
};

}  // namespace perceptrace
