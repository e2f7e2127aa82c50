// A way in which students get a rule wrong: its method, with some formulas swapped for others.
#pragma once

#include "model/training.hpp"
#include "working/method.hpp"

namespace perceptrace {

struct Misconception {
  std::string_view cause;  // Its feedback is the message "cause.NAME", with _ for -.
  Method method;
  bool resets = false;  // the weights, in each epoch
  bool lists_weights_before = false;
  /// Whether a student could have it with this rate and start.
  bool (*applies)(const Perceptron&) = [](const Perceptron&) { return true; };
};

}  // namespace perceptrace
