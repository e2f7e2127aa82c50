// Ways of filling in a table that spare the work, and so earn no follow-through credit.
#pragma once

#include "classroom/follower.hpp"

namespace perceptrace {

/// The step at which each kind of shortcut that the table takes begins.
std::vector<std::size_t> shortcuts(const Exercise& exercise, const std::vector<Followed>& lines);

}  // namespace perceptrace
