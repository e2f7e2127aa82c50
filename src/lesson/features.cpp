#include "lesson/features.hpp"

#include "lesson/calculation.hpp"
#include "lesson/read_formula.hpp"
#include "message/limits.hpp"

namespace perceptrace {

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
  for (const Field& item : list.items()) features.formulas.push_back(read_formula(item, inputs));
  return features;
}

}  // namespace perceptrace
