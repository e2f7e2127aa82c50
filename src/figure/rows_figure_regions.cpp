// The part of RowsFigure that finds what a model answers where on the plane.
#include "figure/rows_figure.hpp"
#include "figure/rows_figure_parts.hpp"

namespace perceptrace {

Region RowsFigure::region(const Model& model, const Parameters& parameters) const {
  if (const std::optional<Line> line = straight_boundary(model, &parameters)) {
    if (!line->is_flat()) return half_plane(*line, plane_);
    const Numbers anywhere(Arithmetic::exact, data_.x.columns());
    const bool fires = model.answer(parameters, anywhere).outputs().sign(0) > 0;
    return half_plane({line->weights, fires ? 1 : -1}, plane_);
  }
  const auto [known, is_new] = traced_.try_emplace(&parameters);
  if (is_new) known->second = trace_region(model, parameters);
  return known->second;
}

std::optional<Line> RowsFigure::straight_boundary(const Model& model,
                                                  const Parameters* parameters) const {
  if (parameters == nullptr || !model.is_line() || voice_.lesson.features) return std::nullopt;
  return line_of(*parameters);
}

Region RowsFigure::trace_region(const Model& model, const Parameters& parameters) const {
  const Answerer answer_row = model.kind->answerer(model, parameters);
  std::vector<double> point(plain_x_.columns());
  Numbers seen;
  Answer answer;
  const auto class_at = [&](double x, double y) -> std::size_t {
    point.front() = x;
    if (point.size() > 1) point[1] = y;
    seen.assign(voice_.lesson.features ? voice_.lesson.features->estimate(point) : point);
    for (std::size_t i = 0; i < seen.size(); ++i) {
      if (!seen.is_finite(i)) return SIZE_MAX;  // A feature has no value here.
    }
    answer_row(seen, answer);
    if (model.picks_class) return answer.winner;
    return model.label_of(answer.outputs().estimate(0)) == model.labels.fire ? 1 : 0;
  };
  const auto region_of = [&](std::size_t number) {
    const int cells = model.is_smooth ? 40 : 61;  // Corners need the finer grid.
    return traced_region([&](double x, double y) { return class_at(x, y) == number; }, plane_,
                         cells);
  };
  if (!data_.has_many_classes()) return region_of(1);

  Region all;
  for (std::size_t number = 0; number < data_.class_count(); ++number) {
    Region own = region_of(number);
    all.by_class.push_back(std::move(own.areas));
    all.edges.insert(all.edges.end(), own.edges.begin(), own.edges.end());
  }
  return all;
}

/// The two lines on which z is ±margin.
std::vector<Outline> RowsFigure::margin_edges(const Model& model,
                                              const Parameters& parameters) const {
  const std::optional<Line> line = straight_boundary(model, &parameters);
  std::vector<Outline> edges;
  if (!line || line->is_flat() || model.margin.value_or(0) == 0) return edges;
  for (const int side : {-1, 1}) {
    for (Outline& edge :
         half_plane({line->weights, line->bias + *model.margin * side}, plane_).edges)
      edges.push_back(std::move(edge));
  }
  return edges;
}

}  // namespace perceptrace
