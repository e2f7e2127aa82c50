// A run as one document: its story, conventions, step tables, figures and outcome.
#pragma once

#include "figure/plots.hpp"
#include "tell/voice.hpp"
#include "trace/events.hpp"
#include "trace/output.hpp"

namespace perceptrace {

using Presenter = std::string (*)(const Document& document);

std::unique_ptr<Sink> handout_writer(const Voice& voice, const View& view, Presenter present,
                                     FigureStore store, Output output);

/// One model's step table as CSV, written as the run goes.
std::unique_ptr<Sink> table_writer(const Voice& voice, const View& view, Output output);

}  // namespace perceptrace
