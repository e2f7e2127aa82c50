// States the rules that each model follows, and when the run stops.
#pragma once

#include "tell/voice.hpp"

namespace perceptrace {

Document rules(const Voice& voice, const View& view);
/// As much of the same as the lesson tells, and how the numbers of a run are shown.
Document conventions(const Voice& voice, const View& view);

}  // namespace perceptrace
