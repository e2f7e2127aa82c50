#include "lesson/write_start.hpp"

namespace perceptrace {

void write_start(Json& entry, const Model& model, const std::vector<Decimal>& start) {
  if (model.is_line()) {
    const bool is_bias = model.wording == Wording::bias;
    entry.set("weights", Json::numbers({start.begin(), start.end() - 1}))
        .set(is_bias ? "bias" : "threshold", Json::number(is_bias ? start.back() : -start.back()));
  }
  auto next = start.begin();
  for (std::size_t layer = 0; layer < model.units.size(); ++layer) {
    Json weights = Json::list();
    Json biases = Json::list();
    while (weights.items.size() < model.shape.units_in(layer)) {
      const auto bias = next + static_cast<std::ptrdiff_t>(model.shape.inputs_to(layer));
      weights.items.push_back(Json::numbers({next, bias}));
      biases.items.push_back(Json::number(*bias));
      next = bias + 1;
    }
    Json& owner = model.is_smooth ? entry.find("layers")->items[layer] : entry;
    owner.set("weights", std::move(weights)).set("biases", std::move(biases));
  }
}

}  // namespace perceptrace
