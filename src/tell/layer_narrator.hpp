// Tells the steps of one circuit or network.
#pragma once

#include "format/notes.hpp"
#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

class LayerNarrator {
 public:
  LayerNarrator(const Voice& voice, const Model& model, Pace pace);

  void tell(const Step& step, Notes& notes);
  void tell(const EpochEnd& end, Notes& notes) const;

 private:
  void tell(const CircuitStep& step, bool mistake, bool in_full, Notes& notes) const;
  void forward(const NetworkStep& step, Notes& notes) const;
  void loss(const NetworkStep& step, bool mistake, Notes& notes) const;
  void backward(const NetworkStep& step, bool explain, Notes& notes) const;
  void gradients(const NetworkStep& step, bool explain, Notes& notes) const;
  void update(const WeightChange& change, Notes& notes) const;

  /// Starts a line for each unit of a layer, or the first few, and lets `fill` finish it.
  template <class Fill>
  void for_each_unit(std::size_t layer, std::string_view label, Notes& notes,
                     const Fill& fill) const;
  /// "x1 → h2", padded
  std::string connection(const Place& at) const;
  std::string number(double value) const { return voice_.rounded(value); }
  std::string term(double value) const;

  const Voice& voice_;
  const Model& model_;
  Pace pace_;
  std::vector<Cells> names_;  // of the inputs, then of each layer's units
  std::size_t unit_width_ = 0;
  std::size_t connection_width_ = 0;
  std::int64_t first_epoch_ = 0;
  std::int64_t last_epoch_ = 0;
};

}  // namespace perceptrace
