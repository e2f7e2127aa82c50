// Writes starting weights into a model's entry in a lesson.
#pragma once

#include "lesson/model.hpp"

namespace perceptrace {

/// `start` is in the order of Parameters. A kernel model has none to write.
void write_start(Json& entry, const Model& model, const std::vector<Decimal>& start);

}  // namespace perceptrace
