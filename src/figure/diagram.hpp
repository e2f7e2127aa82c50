// A neuron, a circuit or a network as a diagram with its numbers.
#pragma once

#include "format/drawing.hpp"
#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

/// With a step, the diagram shows its inputs and, if `answered`, what each unit makes of them.
/// With `after`, it shows what each weight becomes.
Drawing diagram(const Voice& voice, std::size_t model, const Parameters& parameters,
                const Step* step = nullptr, bool answered = true,
                const Parameters* after = nullptr);

}  // namespace perceptrace
