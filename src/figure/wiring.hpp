// A model of any kind as nodes and wires, with its numbers, before it is painted.
#pragma once

#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

struct Wiring {
  struct Wire {
    double weight;
    std::string label;
    std::string change;  // "→ 0.09"
    bool is_veto = false;
  };
  struct Caption {
    std::string text;
    Hue hue = Hue::faint;
  };
  struct Node {
    std::string name;
    std::string value;
    bool fires = false;
    std::vector<Caption> below;
    std::vector<Wire> wires;  // from each node of the column before
    std::string sign = "Σ";   // of its function, shown until it has a value
  };
  using Column = std::vector<Node>;

  std::vector<Column> columns;  // the inputs, then each layer
};

/// With a step, it shows the inputs and, if `answered`, what each unit makes of them. With `after`,
/// it shows what each weight becomes.
Wiring wiring_of(const Voice& voice, const Model& model, const Parameters& parameters,
                 const Step* step, bool answered, const Parameters* after);

}  // namespace perceptrace
