// Asks a student what a step will do, by hiding the values of its quantities.
#pragma once

#include "format/notes.hpp"
#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

std::string quiz_question(const Voice& voice, std::size_t model);
/// What the student needs, with nothing worked out.
Notes quiz_notes(const Voice& voice, const Step& step);
/// The label that the model gives first. Nothing where its targets are not labels.
std::optional<int> quiz_answer(const Step& step, const Lesson& lesson);
/// Why y is not what the student said.
std::string explain_answer(const Voice& voice, const Step& step);

/// The names of the new weights to ask for: none where they would be too many.
Cells quiz_weights(const Voice& voice, const Model& model);
/// Why they are not these. Nothing if they are.
std::optional<std::string> explain_weights(const Voice& voice, const Step& step,
                                           const std::vector<Decimal>& given);

/// A question whose answers are the values of some quantities, and no labels.
struct Reckoning {
  std::string question;
  std::vector<Slot> slots;
};
/// Where a step has no label to ask for: its output, and then any gradients of its inputs.
std::vector<Reckoning> quiz_reckonings(const Voice& voice, const Step& step);
/// Why those are not these. Nothing if they are, to two places where they do not end.
std::optional<std::string> explain_reckoning(const Voice& voice, const Step& step,
                                             const Reckoning& asked,
                                             const std::vector<Decimal>& given);

}  // namespace perceptrace
