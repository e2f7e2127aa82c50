// The rows of a lesson, and how one model divides them.
//
// Two inputs get a plane and one gets a number line. Where neither would be honest, each row's z or
// output is set against the level at which the model fires.
#pragma once

#include "figure/regions.hpp"
#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

/// What to show of one model. The parameters must outlive the figure that draws them.
struct Scene {
  std::size_t model = 0;
  const Parameters* now = nullptr;
  const Parameters* before = nullptr;  // that the row in hand was judged by, where they differ
  std::optional<std::size_t> row;      // in hand
  std::span<const std::size_t> wrong_rows;
  bool asks = false;  // It keeps quiet about which side fires.
  std::span<const std::size_t> wrong_test_rows;
  std::string title;  // in place of the model's name
};

/// How a model ended.
Scene scene_of(const Result& result);

/// Says which marker is which class.
std::vector<LegendEntry> class_entries(const Voice& voice);

class RowsFigure {
 public:
  /// The plane is fitted to the rows, unless one is given.
  explicit RowsFigure(const Voice& voice, const std::optional<Axes>& plane = {});

  Drawing draw(const Scene& scene) const;
  /// Whether that model is drawn on the plane, and so shares its rows' overlay between steps.
  bool uses_plane(const Model& model) const;
  const Axes& plane() const { return plane_; }

 private:
  Region region(const Model& model, const Parameters& parameters) const;
  Region trace_region(const Model& model, const Parameters& parameters) const;
  std::optional<Line> straight_boundary(const Model& model, const Parameters* parameters) const;
  std::vector<Outline> margin_edges(const Model& model, const Parameters& parameters) const;
  Range input_range(std::size_t column, double spare) const;
  Point place(const Matrix& x, std::size_t row) const;
  void mark_held_out(Overlay& overlay, const std::function<Point(std::size_t)>& place_of) const;
  std::string draw_plane(const Scene& scene, Drawing& drawing, Cells& remarks) const;
  std::string draw_levels(const Scene& scene, Drawing& drawing) const;
  void draw_fit(const Scene& scene, Drawing& drawing) const;
  Overlay rings(const Scene& scene, const std::function<Point(std::size_t)>& place_of) const;
  std::vector<LegendEntry> legend(const Scene& scene) const;

  const Voice& voice_;
  const Dataset& data_;
  const Matrix& plain_x_;          // Figures keep the inputs' plane, whatever the features.
  std::vector<std::size_t> rows_;  // that are drawn
  double radius_;
  Axes plane_;
  std::shared_ptr<const Overlay> frame_;
  std::shared_ptr<const Overlay> markers_;
  /// Tracing is slow, and one step's "after" is the next one's "before".
  mutable std::map<const Parameters*, Region> traced_;
};

}  // namespace perceptrace
