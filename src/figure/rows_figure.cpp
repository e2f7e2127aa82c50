#include "figure/rows_figure.hpp"

#include "figure/rows_figure_parts.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

using namespace rows_figure;

/// An arrow from a frame that is all on one side of a line towards that line.
const char* way_to(const Line& line, const Axes& axes, bool frame_fires) {
  constexpr std::array arrows = {"←", "↙", "↓", "↘", "→", "↗", "↑", "↖", "←"};
  const auto pull = [&](std::size_t input, const Range& range) {
    const double weight =
        input < line.weights.size() ? plottable(line.weights[input].estimate()) : 0;
    return (frame_fires ? -weight : weight) * (range.high - range.low);
  };
  const double eighths = std::atan2(pull(1, axes.y), pull(0, axes.x)) / std::atan(1.0);
  return arrows.at(static_cast<std::size_t>(std::lround(eighths) + 4));
}

Overlay class_shading(const Region& region) {
  Overlay overlay;
  for (std::size_t number = 0; number < region.by_class.size(); ++number) {
    if (!region.by_class[number].empty())
      overlay.paths.push_back({region.by_class[number], {Hue::none, 0, series_tint(number)}, true});
  }
  return overlay;
}

}  // namespace

Scene scene_of(const Result& result) {
  Scene scene{result.model, &result.parameters, nullptr, {}, result.wrong_rows};
  if (result.trial) scene.wrong_test_rows = result.trial->held_out.wrong_rows;
  return scene;
}

std::vector<LegendEntry> class_entries(const Voice& voice) {
  const Dataset& data = voice.lesson.data;
  if (!data.labelled) return {LegendEntry::marker(voice.say("term.row"), 1)};
  constexpr std::size_t most_named = 20;
  std::vector<LegendEntry> entries;
  for (std::size_t number = 0; number < std::min(data.class_count(), most_named); ++number) {
    const bool needs_column = !data.has_many_classes() && (data.class_names.empty() || data.table);
    entries.push_back(LegendEntry::marker(
        (needs_column ? voice.outputs()[0] + " = " : "") + voice.class_name(number), number));
  }
  if (!data.has_many_classes()) std::swap(entries[0], entries[1]);
  return entries;
}

RowsFigure::RowsFigure(const Voice& voice, const std::optional<Axes>& plane)
    : voice_(voice), data_(voice.lesson.data), plain_x_(plain_x_of(data_)) {
  rows_ = drawn_rows(data_);
  const std::size_t count = rows_.size();
  radius_ = marker_radius(count);

  const double spare = !data_.labelled ? 0.12 : count <= 8 ? 0.7 : count <= 20 ? 0.3 : 0.08;
  const bool flat = plain_x_.columns() == 1;
  const Cells names = axis_names(voice);
  plane_ = plane.value_or(Axes{input_range(0, spare),
                               flat ? Range{-1, 1} : input_range(1, spare),
                               {top_left.x, flat ? 150 : top_left.y},
                               {bottom_right.x, flat ? 230 : bottom_right.y}});
  frame_ = std::make_shared<const Overlay>(plane_.frame(names[0], flat ? "" : names[1]));
  Overlay markers;
  if (flat)
    markers.line({plane_.pixel(plane_.x.low, 0), plane_.pixel(plane_.x.high, 0)}, {Hue::faint});
  for (const std::size_t row : rows_)
    markers.marker(place(plain_x_, row), marker_of(data_, row), radius_);
  mark_held_out(markers,
                [&](std::size_t row) { return place(plain_x_of(*voice.lesson.test), row); });
  markers_ = std::make_shared<const Overlay>(std::move(markers));
}

Range RowsFigure::input_range(std::size_t column, double spare) const {
  std::vector<double> values = cells_in(plain_x_, column);
  if (const auto& test = voice_.lesson.test) {
    for (const double value : cells_in(plain_x_of(*test), column)) values.push_back(value);
  }
  // A line with no bias turns about the origin, so that should be in view.
  const auto is_pinned = [](const Model& model) {
    return model.is_line() && model.learns && !model.learns_bias && line_of(model.start).bias == 0;
  };
  if (!voice_.lesson.features &&
      std::any_of(voice_.lesson.models.begin(), voice_.lesson.models.end(), is_pinned))
    values.push_back(0);
  return Range::around(values, spare);
}

/// They are drawn at half the size.
void RowsFigure::mark_held_out(Overlay& overlay,
                               const std::function<Point(std::size_t)>& place_of) const {
  const auto& test = voice_.lesson.test;
  if (!test) return;
  for (const std::size_t row : drawn_rows(*test))
    overlay.marker(place_of(row), marker_of(*test, row), radius_ * 0.55);
}

bool RowsFigure::uses_plane(const Model& model) const {
  return data_.labelled && plain_x_.columns() <= 2 && !model.has_veto;
}

Point RowsFigure::place(const Matrix& x, std::size_t row) const {
  return plane_.pixel(cell(x, row, 0), x.columns() == 1 ? 0 : cell(x, row, 1));
}

Overlay RowsFigure::rings(const Scene& scene,
                          const std::function<Point(std::size_t)>& place_of) const {
  Overlay overlay;
  for (const std::size_t row : scene.wrong_rows) {
    if (std::binary_search(rows_.begin(), rows_.end(), row))
      overlay.circles.push_back({place_of(row), radius_ * 1.7, wrong_pen});
  }
  if (scene.row) {
    overlay.marker(place_of(*scene.row), marker_of(data_, *scene.row), radius_);
    overlay.circles.push_back({place_of(*scene.row), radius_ + 6, focus_pen});
  }
  return overlay;
}

/// Returns the caption.
std::string RowsFigure::draw_plane(const Scene& scene, Drawing& drawing, Cells& remarks) const {
  const Model& model = voice_.lesson.models[scene.model];
  const Region now = region(model, *scene.now);
  if (!scene.asks)
    drawing.add(now.by_class.empty() ? shading(plane_, now.areas) : class_shading(now));
  drawing.add(frame_);
  Overlay edges;
  const Region before = scene.before != nullptr ? region(model, *scene.before) : Region();
  if (!before.edges.empty()) edges.paths.push_back({before.edges, before_pen});
  if (!now.edges.empty()) edges.paths.push_back({now.edges, now_pen});
  if (auto margins = margin_edges(model, *scene.now); !margins.empty())
    edges.paths.push_back({std::move(margins), margin_pen});

  const std::optional<Line> line = straight_boundary(model, scene.now);
  const std::optional<Line> old_line = straight_boundary(model, scene.before);
  if (scene.before != nullptr && before.edges.empty()) {
    const bool had_none = old_line && old_line->is_flat();
    remarks.push_back(voice_.say(had_none ? "figure.none_before" : "figure.outside_before"));
  }
  if (line && !line->is_flat() && now.edges.empty())
    remarks.push_back(voice_.say("figure.outside", way_to(*line, plane_, !now.areas.empty())));
  drawing.add(std::move(edges));
  drawing.add(markers_);
  Overlay ringed = rings(scene, [&](std::size_t row) { return place(plain_x_, row); });
  for (const std::size_t row : scene.wrong_test_rows) {
    if (voice_.lesson.test->rows() <= most_rows)
      ringed.circles.push_back(
          {place(plain_x_of(*voice_.lesson.test), row), radius_ * 1.2, wrong_pen});
  }
  drawing.add(std::move(ringed));

  if (model.picks_class) return voice_.say("figure.class_regions");
  if (!line && model.is_line() && !line_of(*scene.now).is_flat())
    return voice_.boundary(line_of(*scene.now), model.wording);
  if (!line) return voice_.say("figure.regions", voice_.outputs()[0]);
  if (!line->is_flat()) {
    Cells names = voice_.inputs();
    for (std::string& name : names) name = shortened(name, 16);  // to leave room for the numbers
    return equation(*line, names, model.wording, "=");
  }
  if (scene.asks) return "";
  return voice_.say(now.areas.empty() ? "figure.rests_everywhere" : "figure.fires_everywhere");
}

std::vector<LegendEntry> RowsFigure::legend(const Scene& scene) const {
  const Language& say = voice_.say;
  const Model& model = voice_.lesson.models[scene.model];
  std::vector<LegendEntry> entries = class_entries(voice_);
  if (data_.labelled && !data_.has_many_classes()) {
    if (!scene.asks) entries.push_back(LegendEntry::patch(say("figure.fires"), Hue::fire_tint));
    entries.push_back(LegendEntry::line(
        say(scene.before != nullptr ? "figure.after" : "label.boundary"), now_pen));
  } else if (!data_.labelled) {
    entries.push_back(
        LegendEntry::line(say(plain_x_.columns() == 1 ? "figure.fit" : "figure.perfect"), now_pen));
  }
  if (uses_plane(model) && !margin_edges(model, *scene.now).empty())
    entries.push_back(LegendEntry::line(say("label.margin"), margin_pen));
  if (voice_.lesson.test && (uses_plane(model) || !data_.labelled))
    entries.push_back(LegendEntry::marker(say("figure.held_out"), 1, 3));
  if (scene.before != nullptr)
    entries.push_back(LegendEntry::line(say("figure.before"), before_pen));
  if (scene.row) entries.push_back(LegendEntry::ring(say("figure.this_row"), focus_pen));
  if (!scene.wrong_rows.empty() || (!scene.wrong_test_rows.empty() && uses_plane(model)))
    entries.push_back(LegendEntry::ring(say("figure.wrong"), wrong_pen));
  return entries;
}

Drawing RowsFigure::draw(const Scene& scene) const {
  Drawing drawing{figure_size};
  std::string caption;
  Cells remarks;
  if (!data_.labelled) {
    draw_fit(scene, drawing);
  } else {
    caption = uses_plane(voice_.lesson.models[scene.model]) ? draw_plane(scene, drawing, remarks)
                                                            : draw_levels(scene, drawing);
  }
  std::string title = scene.title.empty() ? voice_.model(scene.model) : scene.title;
  if (rows_.size() < data_.rows())
    title = voice_.say("figure.some_rows", title, rows_.size(), data_.rows());
  drawing.description = caption.empty() ? title : voice_.say("error.at", title, caption);

  constexpr double room = figure_size.x - 12;
  const double size =
      std::clamp(legible * room / text_width(caption + " ", legible), 11.0, legible);
  Overlay words;
  words.text({(top_left.x + bottom_right.x) / 2, 15},
             fitted(title, 17, bottom_right.x - top_left.x), {16, Anchor::middle, Hue::ink, true});
  if (!caption.empty())
    words.text({std::min((top_left.x + bottom_right.x) / 2,
                         std::max(figure_size.x / 2, room - text_width(caption, size) / 2)),
                35},
               fitted(caption, size, room), {size, Anchor::middle, Hue::faint});
  drawing.add(std::move(words));
  Overlay key;
  std::vector<LegendEntry> entries = legend(scene);
  for (const std::string& remark : remarks) entries.push_back({remark});
  const double end = draw_legend(key, entries, bottom_right.y + 54, figure_size.x);
  drawing.size.y = std::max(drawing.size.y, end - legend_line / 2);
  drawing.add(std::move(key));
  return drawing;
}

}  // namespace perceptrace
