// A proof in words that a student can check.
#pragma once

#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

/// The proof under its heading. Novikoff's bound is set beside each result that it covers.
Document explain_proof(const Voice& voice, const Proof& proof, const std::vector<Result>& results);

}  // namespace perceptrace
