// What is said of the weights that a learner keeps, where those are not its last.
#pragma once

#include "model/training.hpp"
#include "tell/voice.hpp"

namespace perceptrace {

inline Definitions::Line keeping_rule(const Voice& voice, Keep keep) {
  if (keep == Keep::best) return {voice.say("label.pocket"), voice.say("story.pocket")};
  return {voice.say("label.mean"), voice.say("story.average")};
}

}  // namespace perceptrace
