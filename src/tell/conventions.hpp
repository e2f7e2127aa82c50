// States the rules that each model follows, and when the run stops.
#pragma once

#include "tell/voice.hpp"

namespace perceptrace {

Document conventions(const Voice& voice, const View& view);

}  // namespace perceptrace
