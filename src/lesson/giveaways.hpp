// Finds the inputs that give the answer away.
#pragma once

#include "lesson/dataset.hpp"

namespace perceptrace {

/// The columns of a table that just restate its target: each class has a value of its own there, or
/// the numbers to be fitted stand there too.
Words giveaways(const Dataset& data);

}  // namespace perceptrace
