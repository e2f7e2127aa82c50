// Keys that mean the same in every kind that has them.
#pragma once

#include "lesson/keys.hpp"

namespace perceptrace::keys {

inline Key rate(std::string usual) {
  return Key::positive("rate", std::move(usual), "The learning rate.");
}

inline Key learn_bias() {
  return Key::flag("learn_bias", true, "Whether biases learn. If false, they stay as given.");
}

inline Key batch() {
  return Key::flag("batch", false,
                   "Whether to sum an epoch's corrections and apply them at its end.");
}

inline Key at_zero() {
  return Key::choice("at_zero", {"fire", "rest", "mistake"},
                     "What it does when z is 0. With mistake, a tie is always wrong.");
}

inline Key keep() {
  return Key::choice("keep", {"last", "best", "average"},
                     "Which weights are the result. best is the pocket algorithm, and average the "
                     "mean of the weights after every step.",
                     Key::Drawer::none);
}

/// What the schema says of a kind that has both of these keys.
constexpr const char* bias_or_threshold = R"("not": {"required": ["bias", "threshold"]})";

/// Of a unit that does not learn, and so has no use for "mistake".
inline Key at_threshold() {
  return Key::choice("at_zero", {"fire", "rest"},
                     "What a unit does when its sum equals its threshold.");
}

inline Key starting_weights() {
  return Key::list(
      "weights", R"("zero")", "The starting weights: zero, one for each input, or a random draw.",
      R"("anyOf": [{"$ref": "#/$defs/numbers"}, {"enum": ["zero", 0]}, {"$ref": "#/$defs/uniform"}])");
}

inline Key starting_bias() {
  return {"bias", "0", "The starting bias: a number or a random draw.",
          R"("anyOf": [{"type": "number"}, {"const": "zero"}, {"$ref": "#/$defs/uniform"}])"};
}

inline Key starting_threshold() {
  return {"threshold", "0", "The bias's negative, written in its place.", starting_bias().schema};
}

}  // namespace perceptrace::keys
