#include "lesson/features.hpp"

#include <utility>
#include "lesson/calculation.hpp"
#include "lesson/read_formula.hpp"
#include "message/limits.hpp"

namespace perceptrace {

namespace {

/// `weights` is one unit's list, or a list of those. Any that a setting gave are left alone.
void refit(Json* weights, const Json* old_names, const Json& new_names) {
  if (weights == nullptr || !weights->is(Json::Type::list) || weights->line < 0 ||
      weights->items.empty())
    return;
  if (weights->items[0].is(Json::Type::list)) {
    for (Json& unit : weights->items) refit(&unit, old_names, new_names);
    return;
  }
  if (old_names != nullptr && old_names->items.size() != weights->items.size()) return;
  const std::vector<Json> old = std::exchange(weights->items, {});
  for (const Json& name : new_names.items) {
    Json& weight = weights->items.emplace_back(Json::number(0));
    for (std::size_t i = 0; i < old.size(); ++i) {
      const bool goes_by_place = old_names == nullptr || old_names->key == "inputs";
      if ((old_names != nullptr && name.text == old_names->items[i].text) ||
          (goes_by_place && name.text == "x" + std::to_string(i + 1)))
        weight = old[i];
    }
  }
}

}  // namespace

void refit_weights(Json& document, const Json& features) {
  const Json* inputs = document.find("inputs");
  const Json* before = document.find("features");
  const Json* after = features.is(Json::Type::list) ? &features : inputs;
  if (after == nullptr || document.find("models") == nullptr) return;
  if (before == nullptr || !before->is(Json::Type::list)) before = inputs;
  for (Json& model : document.find("models")->items) {
    Json* layers = model.find("layers");
    Json& first = layers != nullptr && !layers->items.empty() ? layers->items[0] : model;
    refit(first.find("weights"), before, *after);
  }
}

Words Features::names() const {
  Words all;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const Operation last = formulas[i].nodes.back().operation;
    const bool is_loose = last == Operation::add || last == Operation::subtract ||
                          texts[i].starts_with('-') || texts[i].find('=') != std::string::npos;
    all.push_back(is_loose ? "(" + texts[i] + ")" : texts[i]);
  }
  return all;
}

bool Features::may_round() const {
  for (const Graph& formula : formulas) {
    for (const Graph::Node& node : formula.nodes) {
      const Operation operation = node.operation;
      if (operation == Operation::divide || operation >= Operation::exp) return true;
      if (operation != Operation::power) continue;
      const Graph::Node& exponent = formula.nodes[node.operands[1]];
      if (exponent.operation != Operation::number || exponent.number < 0 ||
          exponent.number.places() > 0)
        return true;
    }
  }
  return false;
}

Matrix Features::apply(const Matrix& x,
                       const std::function<Message(std::size_t row)>& place_of) const {
  Matrix made(formulas.size(), x.rows());
  for (std::size_t row = 0; row < x.rows(); ++row) {
    const std::vector<Decimal> cells = x.row(row);
    for (std::size_t i = 0; i < formulas.size(); ++i) {
      const std::vector<Real> values = values_at(formulas[i], cells);
      if (const auto problem = missing_value(formulas[i], values))
        throw Error(place_of(row), message("formula.in_feature", shortened(texts[i]), *problem));
      const Real& value = values.back();
      made.append(value.ends() ? value.decimal() : value.decimal().rounded(places).trimmed());
    }
  }
  return made;
}

std::vector<double> Features::estimate(const std::vector<double>& point) const {
  const auto leaf = [&](const Graph::Node& node) {
    return node.operation == Operation::input ? point[node.input] : node.number.estimate();
  };
  std::vector<double> all;
  for (const Graph& formula : formulas) all.push_back(forward<double>(formula, leaf).back());
  return all;
}

Features read_features(const Field& list, const Words& inputs, int places) {
  for (const Field& item : list.items(1, limits::columns)) {
    if (item.is(Json::Type::number)) item.json().type = Json::Type::string;  // the constant 1
  }
  Features features{inputs, list.names(limits::columns), {}, places};
  for (const Field& item : list.items())
    features.formulas.push_back(read_formula(item, inputs, Naming::or_by_place));
  return features;
}

}  // namespace perceptrace
