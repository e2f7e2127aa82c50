// Features: formulas over the inputs, which the models see in their place.
#pragma once

#include <functional>

#include "json/field.hpp"
#include "model/graph.hpp"
#include "number/matrix.hpp"

namespace perceptrace {

struct Features {
  Words inputs;
  Words texts;  // as they were written
  std::vector<Graph> formulas;
  int places = 0;  // of a value that does not end

  /// Each text, in brackets where it could not otherwise be multiplied by a weight.
  Words names() const;
  /// Whether any has an operation whose value may not end.
  bool may_round() const;
  /// `place_of` says where a row stands, should a feature have no value there.
  Matrix apply(const Matrix& x, const std::function<Message(std::size_t row)>& place_of) const;
  /// Good only for a picture.
  std::vector<double> estimate(const std::vector<double>& point) const;
};

Features read_features(const Field& list, const Words& inputs, int places);

/// Carries the weights that a lesson's document has written out over to a new list of features.
/// Each stays with its own input or feature, and a new feature starts at 0.
void refit_weights(Json& document, const Json& features);

}  // namespace perceptrace
