// Ways of filling in a table that spare the work, and so earn no follow-through credit.
#pragma once

#include "classroom/follower.hpp"

namespace perceptrace {

/// The first step that makes up several weights at once: as zeros, or as a ready-made answer after
/// which nothing is left to update.
std::optional<std::size_t> first_leap(const Exercise& exercise, const std::vector<Followed>& lines);

/// The first of several steps that skip their update, by a wrong error or by staying on zeros,
/// while the weights stand still for over an epoch.
std::optional<std::size_t> first_standstill(const Exercise& exercise,
                                            const std::vector<Followed>& lines);

}  // namespace perceptrace
