// "kind": "perceptron". Its parts are in the files perceptron_*.cpp.
#pragma once

#include "lesson/lesson.hpp"

namespace perceptrace {

/// The rule of `learner`, in the shape and the wording of `model`.
Method perceptron_method(const Perceptron& learner, const Model& model);
std::unique_ptr<Player> perceptron_player(const Perceptron& learner, const Model& model,
                                          const Lesson& lesson);
std::shared_ptr<Commentator> perceptron_commentator(const Perceptron& learner, const Voice& voice,
                                                    const Model& model, Audience& audience);
std::vector<Misconception> perceptron_misconceptions(const Perceptron& learner, const Model& model);

}  // namespace perceptrace
