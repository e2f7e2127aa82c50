// Each model's final answer on each row, side by side.
#pragma once

#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

/// `data` is the lesson's own rows, or those that it holds out.
Table answer_table(const Voice& voice, const Dataset& data, const std::vector<Result>& results);

}  // namespace perceptrace
