// "kind": "multiclass". Its parts are in the files multiclass*.cpp.
#pragma once

#include "model/multiclass.hpp"
#include "model/training.hpp"
#include "trace/player.hpp"

namespace perceptrace {

struct MulticlassPlan {
  Decimal rate;
  Rivals rivals = Rivals::best;
  Keep keep = Keep::last;
};

/// Each class's weights and bias.
std::vector<Line> lines_of_classes(const Model& model, const Parameters& parameters);

/// The number of the class that wins each row.
std::vector<int> winners(const Model& model, const Parameters& parameters, const Matrix& x);

std::unique_ptr<Player> multiclass_player(const MulticlassPlan& plan, const Model& model,
                                          const Lesson& lesson);

std::vector<Misconception> multiclass_misconceptions(const MulticlassPlan& plan,
                                                     const Model& model);

}  // namespace perceptrace
