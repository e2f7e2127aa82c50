// Finds the true cause where a perceptron did not converge.
#pragma once

#include "trace/events.hpp"

namespace perceptrace {

/// Adds the proof, and a verdict for each perceptron that failed, if the run is small enough for
/// that to be instant or the lesson asks for it.
void explain(const Lesson& lesson, Outcome& outcome);

}  // namespace perceptrace
