// The table that sets a lesson's reruns side by side.
#pragma once

#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

Document comparisons(const Voice& voice, const Outcome& outcome);

}  // namespace perceptrace
