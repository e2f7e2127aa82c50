// States the rules that each model follows, and when the run stops.
#pragma once

#include "tell/voice.hpp"

namespace perceptrace {

Document rules(const Voice& voice, const View& view);
/// The same, and how the numbers of a run are shown.
Document conventions(const Voice& voice, const View& view);

}  // namespace perceptrace
