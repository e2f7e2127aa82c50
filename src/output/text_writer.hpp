// Writes a run as annotated text.
#pragma once

#include <memory>

#include "format/text_layout.hpp"
#include "tell/voice.hpp"
#include "trace/events.hpp"
#include "trace/output.hpp"

namespace perceptrace {

std::unique_ptr<Sink> text_writer(const Voice& voice, const View& view, Colour colour,
                                  Output output);

/// The columns in which notes stand: "  learner  " for each model, and the width of a label.
struct NoteColumns {
  NoteColumns(const Voice& voice, const View& view);
  Cells leads;
  std::size_t label_width = 0;
};

}  // namespace perceptrace
