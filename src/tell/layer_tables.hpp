// Tables of what is inside a circuit or a network.
#pragma once

#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

/// For each layer, what each of its units puts out on a row, ready to show.
std::vector<Cells> unit_outputs(const Voice& voice, const Model& model,
                                const Parameters& parameters, std::vector<Decimal> x);

/// The weights of a model whose layers learn, under a caption, where they are few enough.
Document layer_weights(const Voice& voice, std::size_t model, const Parameters& parameters,
                       std::string_view caption);

/// What the hidden units make of each row, and a network's weights, where they are few enough.
Document inside(const Voice& voice, const Result& result);

}  // namespace perceptrace
