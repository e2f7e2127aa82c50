// Turns events into annotated arithmetic. The text, the page and the stepper all show these notes.
#pragma once

#include "tell/teller.hpp"

namespace perceptrace {

/// "Epoch 1, row 2", the inputs, and the target.
Cells heading_of(const Voice& voice, const Visit& at);
/// What stands between those parts in plain text.
constexpr std::string_view heading_gap = "   ";

class Narrator {
 public:
  Narrator(const Voice& voice, Audience audience);
  Narrator(const Narrator&) = delete;
  Narrator& operator=(const Narrator&) = delete;

  /// Appends the heading as one line.
  void heading(const Visit& at, std::string& text);
  /// The notes are valid until the next call.
  const Notes& notes(const Step& step);
  const Notes& notes(const EpochEnd& end);

 private:
  const Voice& voice_;
  const Phrases& heading_;
  Audience audience_;
  std::vector<Teller> tellers_;  // one for each model
  Notes notes_;
  /// What follows "Epoch 1, row 2" never changes, so it is kept for the first rows.
  Cells row_texts_;
};

}  // namespace perceptrace
