// Reads one entry of a lesson's `models`, and draws its random start.
#pragma once

#include "json/field.hpp"
#include "lesson/lesson.hpp"

namespace perceptrace {

/// The kinds, in the order of Model::kind.
const Words& model_kinds();
/// The keys that a model of this kind takes: none for an unknown kind.
Words model_keys(std::string_view kind);
bool kind_learns(std::string_view kind);

/// The lesson's inputs, outputs, labels and epochs must have been read.
Model read_model(const Field& field, const Lesson& lesson, Random& random);

}  // namespace perceptrace
