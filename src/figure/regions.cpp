#include "figure/regions.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace perceptrace {
namespace {

Point between(Point a, Point b, double share) {
  return {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

/// A grid with a ring of resting corners around it, so that every outline closes.
class Grid {
 public:
  using Corner = std::pair<int, int>;
  using Crossing = std::pair<Corner, Corner>;  // from a firing corner to a resting neighbour

  Grid(const std::function<bool(double, double)>& fires, const Axes& axes, int cells)
      : fires_(fires), axes_(axes), cells_(cells) {
    for (int j = 0; j <= cells; ++j) {
      for (int i = 0; i <= cells; ++i) firing_.push_back(fires_at(shares({i, j})) ? 1 : 0);
    }
  }

  bool is_inside(Corner at) const {
    return at.first >= 0 && at.second >= 0 && at.first <= cells_ && at.second <= cells_;
  }

  /// For each crossing, the next one along its outline.
  std::map<Crossing, Crossing> links() const {
    std::map<Crossing, Crossing> next;
    for (int j = -1; j <= cells_; ++j) {
      for (int i = -1; i <= cells_; ++i) {
        const std::array<Corner, 4> ring = {{{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}}};
        for (std::size_t out = 0; out < 4; ++out) {
          if (!fires(ring[out]) || fires(ring[(out + 1) % 4])) continue;
          std::size_t back = out + 1;
          while (!fires(ring[(back + 1) % 4])) ++back;
          next[{ring[out], ring[(out + 1) % 4]}] = {ring[(back + 1) % 4], ring[back % 4]};
        }
      }
    }
    return next;
  }

  /// Halving finds the edge even where the output jumps, as a circuit's does.
  Point pixel(const Crossing& crossing) const {
    Point in = shares(crossing.first);
    Point out = shares(crossing.second);
    for (int halvings = 0; is_inside(crossing.second) && halvings < 7; ++halvings) {
      const Point middle = between(in, out, 0.5);
      (fires_at(middle) ? in : out) = middle;
    }
    return axes_.pixel(axes_.x.at(in.x), axes_.y.at(in.y));
  }

 private:
  Point shares(Corner at) const { return {1.0 * at.first / cells_, 1.0 * at.second / cells_}; }
  bool fires_at(Point share) const { return fires_(axes_.x.at(share.x), axes_.y.at(share.y)); }
  bool fires(Corner at) const {
    return is_inside(at) && firing_[at.second * (cells_ + 1) + at.first] != 0;
  }

  const std::function<bool(double, double)>& fires_;
  const Axes& axes_;
  int cells_;
  std::vector<char> firing_;
};

/// Adds a point, in place of the last one where that lies on the way to it.
void extend(Outline& outline, Point next) {
  if (outline.size() >= 2) {
    const Point a = outline[outline.size() - 2];
    const Point b = outline.back();
    if (std::abs((b.x - a.x) * (next.y - a.y) - (b.y - a.y) * (next.x - a.x)) < 1)
      outline.pop_back();
  }
  outline.push_back(next);
}

}  // namespace

Region half_plane(const Line& line, const Axes& axes) {
  const std::array<Point, 4> corners = {{{axes.x.low, axes.y.low},
                                         {axes.x.high, axes.y.low},
                                         {axes.x.high, axes.y.high},
                                         {axes.x.low, axes.y.high}}};
  std::array<Decimal, 4> z;
  for (std::size_t i = 0; i < 4; ++i)
    z[i] = line.z({Decimal::shortest(corners[i].x), Decimal::shortest(corners[i].y)});

  Outline area;
  Outline edge;
  for (std::size_t i = 0; i < 4; ++i) {
    const std::size_t next = (i + 1) % 4;
    const Point here = axes.pixel(corners[i].x, corners[i].y);
    if (z[i] > 0) area.push_back(here);
    if ((z[i] > 0) == (z[next] > 0)) continue;
    const double share = quotient(z[i], z[i] - z[next], 9).estimate();
    edge.push_back(between(here, axes.pixel(corners[next].x, corners[next].y), share));
    area.push_back(edge.back());
  }
  Region region;
  if (!area.empty()) region.areas = {area};
  if (!edge.empty()) region.edges = {edge};
  return region;
}

Region traced_region(const std::function<bool(double, double)>& fires, const Axes& axes,
                     int cells) {
  const Grid grid(fires, axes, cells);
  Region region;
  for (auto links = grid.links(); !links.empty();) {
    Outline& area = region.areas.emplace_back();
    region.edges.emplace_back();
    for (auto link = links.begin(); link != links.end();) {
      const auto [here, next] = *link;
      const Point at = grid.pixel(here);
      extend(area, at);
      links.erase(link);
      link = links.find(next);
      if (!grid.is_inside(here.second)) {
        if (!region.edges.back().empty()) region.edges.emplace_back();
        continue;
      }
      extend(region.edges.back(), at);
      if (link == links.end() && grid.is_inside(next.second))
        extend(region.edges.back(), area.front());
    }
  }
  std::erase_if(region.edges, [](const Outline& edge) { return edge.size() < 2; });
  return region;
}

}  // namespace perceptrace
