// What the playground's controls do to a lesson. Each returns the document of the changed lesson.
#pragma once

#include "format/axes.hpp"
#include "json/field.hpp"
#include "lesson/lesson.hpp"

namespace perceptrace {

/// Points can be moved where the rows lie on a plane or a line, and all of them are drawn.
bool has_editable_points(const Lesson& lesson);

enum class Tool { add_firing, add_resting, flip, remove };

/// A press on the plot, and where the pointer has got to, in the figure's pixels.
struct Gesture {
  Tool tool;
  Point from;
  Point to;
};

/// Each has its inputs, then its targets.
using WrittenRows = std::vector<std::vector<Decimal>>;
WrittenRows rows_of(const Dataset& data);
/// The document of the lesson, with these rows in place of wherever its own came from.
Json with_rows(Json document, const Lesson& lesson, const WrittenRows& rows);
/// Drops the starting weights that do not fit this many inputs.
Json with_inputs(Json document, std::size_t inputs);

Json with_gesture(const Lesson& lesson, const Axes& plane, const Gesture& gesture);
Json with_random_weights(const Lesson& lesson, std::uint32_t seed);
/// The network that the controls reshape: the lesson's only one, or one that they added.
std::optional<std::size_t> edited_network(const Lesson& lesson);
inline bool has_hidden_layers(const Lesson& lesson, std::size_t model) {
  return lesson.models[model].units.size() > 1;
}
/// `sizes` is like "4, 3". A lesson with no such network gets one, and loses it with no sizes.
/// `shelved` is the network as it was when it last had hidden layers, or null.
Json with_hidden_layers(const Lesson& lesson, const std::string& sizes, const Json& shelved);
Json with_hidden_activation(const Lesson& lesson, const std::string& name);

}  // namespace perceptrace
