// A trace's member "data": what `predict` and a later reader need to know about the rows.
#pragma once

#include "json/field.hpp"
#include "lesson/lesson.hpp"

namespace perceptrace {

Json data_json(const Lesson& lesson);

/// Gives a lesson with no rows all that.
void read_data_json(const Field& data, Lesson& lesson);

/// A list of just that many numbers.
std::vector<Decimal> exactly(std::size_t count, const Field& list);

}  // namespace perceptrace
