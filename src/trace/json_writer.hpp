// Writes a run as a JSON trace, one event on each line.
#pragma once

#include <memory>

#include "trace/events.hpp"
#include "trace/output.hpp"

namespace perceptrace {

std::unique_ptr<Sink> json_writer(const Lesson& lesson, Output output);

/// What `prove --format json` prints.
Json proof_json(const Proof& proof, const Dataset& data);

}  // namespace perceptrace
