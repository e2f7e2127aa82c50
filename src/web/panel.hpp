// The playground's controls.
#pragma once

#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

/// The values are kept apart from the markup, so that a control is not rebuilt while it is in use.
struct Panel {
  std::string markup;
  Json values = Json::object();  // by a control's id: the properties to give it
};

/// The controls that depend on the lesson: its settings, its points and its fixed neuron.
Panel lesson_panel(const Voice& voice, const std::vector<Result>& results);

}  // namespace perceptrace
