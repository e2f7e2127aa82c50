// What follows a run's results: the author's conclusions, the exercises and the next lesson.
#pragma once

#include "tell/voice.hpp"

namespace perceptrace {

Document afterword(const Voice& voice);

}  // namespace perceptrace
