// What a run closes with: the models side by side, why each stopped, and what to make of it.
#pragma once

#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

Document ending(const Voice& voice, const Outcome& outcome);

/// One sentence on the weights that a model answers with, where those are not its last.
std::string what_it_keeps(const Voice& voice, const Result& result);
/// One sentence on how a model's run ended.
std::string how_it_stopped(const Voice& voice, const Result& result);

}  // namespace perceptrace
