// "kind": "kernel". Its parts are in the files kernel*.cpp.
#pragma once

#include "kinds/kernel_examples.hpp"
#include "trace/player.hpp"

namespace perceptrace {

struct KernelPlan {
  Examples examples;
  Decimal rate;
  Rule rule;
};

std::unique_ptr<Player> kernel_player(const KernelPlan& plan, const Model& model,
                                      const Dataset& data);

}  // namespace perceptrace
