#include "harness.hpp"

/// The first byte chooses the format, and whether the formula is a graph or a feature.
void perceptrace::try_input(const std::string& bytes) {
  if (bytes.empty()) return;
  const auto choice = static_cast<unsigned char>(bytes[0]);
  const bool is_feature = choice % 7 == 0;
  const std::string rows = R"("format": 1, "title": "t", "inputs": ["x", "y", "a b"], "epochs": 2,
      "outputs": ["t"], "data": {"rows": [[0.5, 3, 2, 1], [-2, 0.1, 7, 0]]},)";
  const std::string model = is_feature ? R"("models": [{"name": "m", "kind": "perceptron"}])"
                                       : R"("models": [{"name": "m", "kind": "graph"}])";
  const Json formula = Json::string(bytes.substr(1));
  const Setting setting = is_feature ? Setting{"features", Json::list({formula}), "features"}
                                     : Setting{"formula", formula, "formula"};
  run_if_small(
      read_lesson({parse_json("{" + rows + model + "}", "lesson"), "lesson", {}}, {setting}),
      choice);
}
