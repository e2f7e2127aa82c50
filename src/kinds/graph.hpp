// "kind": "graph". Its parts are in the files graph*.cpp.
#pragma once

#include "format/drawing.hpp"
#include "model/graph.hpp"
#include "tell/voice.hpp"

namespace perceptrace {

/// A graph's numbers on one row.
struct Calculation {
  Calculation(const Graph& graph, const std::vector<Decimal>& row);

  std::vector<Real> values;
  std::vector<Gradient<Real>> gradients;
};

/// All its digits where it ends, and else rounded.
std::string shown(const Voice& voice, const Real& number);

/// Unless it is `answered`, only the inputs have their numbers.
Drawing graph_picture(const Voice& voice, const Graph& graph, const Calculation& numbers,
                      bool answered);

std::vector<Misconception> graph_misconceptions();

}  // namespace perceptrace
