// Draws a graph from left to right, with a value and a gradient in every node.
#include <algorithm>
#include <map>

#include "format/axes.hpp"
#include "kinds/graph.hpp"
#include "lesson/calculation.hpp"

namespace perceptrace {
namespace {

constexpr std::size_t most_drawn_nodes = 80;
constexpr double box_height = 64;
constexpr double wire_room = 84;  // between two columns
constexpr double picture_edge = 12;

/// A node's box, or a place where a longer wire from that node passes through a column.
struct Post {
  std::size_t node;
  bool is_box;
  std::vector<std::size_t> from;  // posts of the column before
  std::size_t column = 0;
  double y = 0;

  double height() const { return is_box ? box_height + 18 : 22; }
};

/// Each node stands one column after its latest operand, and an input just before its first use.
std::vector<std::size_t> columns_of_nodes(const Graph& graph) {
  std::vector<std::size_t> columns(graph.nodes.size());
  std::vector<std::size_t> first_use(graph.nodes.size(), SIZE_MAX);
  for (std::size_t node = 0; node < columns.size(); ++node) {
    for (const std::size_t operand : graph.nodes[node].operands) {
      if (!graph.nodes[operand].name.empty())
        columns[node] = std::max(columns[node], columns[operand] + 1);
    }
    for (const std::size_t operand : graph.nodes[node].operands)
      first_use[operand] = std::min(first_use[operand], columns[node]);
  }
  for (std::size_t node = 0; node < columns.size(); ++node) {
    if (graph.nodes[node].operation == Operation::input) columns[node] = first_use[node] - 1;
  }
  return columns;
}

class GraphLayout {
 public:
  explicit GraphLayout(const Graph& graph) {
    const std::vector<std::size_t> places = columns_of_nodes(graph);
    columns.resize(*std::max_element(places.begin(), places.end()) + 1);
    for (std::size_t node = 0; node < places.size(); ++node) {
      if (graph.nodes[node].name.empty()) continue;
      std::vector<std::size_t> from;
      for (const std::size_t operand : graph.nodes[node].operands) {
        if (graph.nodes[operand].name.empty()) continue;
        const std::size_t source = post_at(operand, places[node] - 1);
        if (from.empty() || from[0] != source) from.push_back(source);
      }
      add({node, true, from, places[node]});
    }
    for (std::vector<std::size_t>& column : columns) stack(column);
    // Each post moves towards those that it is wired to, which undoes most crossings.
    for (int sweep = 0; sweep < 4; ++sweep) {
      for (std::size_t i = 0; i < columns.size(); ++i)
        settle(sweep % 2 == 0 ? columns.size() - 1 - i : i, sweep % 2 == 0);
    }
  }

  std::vector<Post> posts;
  std::vector<std::vector<std::size_t>> columns;  // of posts, from the top

 private:
  std::size_t add(Post post) {
    columns[post.column].push_back(posts.size());
    by_place_[{post.node, post.column}] = posts.size();
    posts.push_back(std::move(post));
    return posts.size() - 1;
  }

  std::size_t post_at(std::size_t node, std::size_t column) {
    if (const auto known = by_place_.find({node, column}); known != by_place_.end())
      return known->second;
    return add({node, false, {post_at(node, column - 1)}, column});
  }

  /// Keeps each as near its present height as it can be without touching another.
  void stack(std::vector<std::size_t>& column) {
    std::stable_sort(column.begin(), column.end(),
                     [&](std::size_t a, std::size_t b) { return posts[a].y < posts[b].y; });
    double floor = -1e9;
    double pushed = 0;
    for (const std::size_t index : column) {
      Post& post = posts[index];
      const double y = std::max(post.y, floor + post.height() / 2);
      pushed += y - std::exchange(post.y, y);
      floor = y + post.height() / 2;
    }
    for (const std::size_t index : column)
      posts[index].y -= pushed / static_cast<double>(column.size());
  }

  void settle(std::size_t column, bool by_what_it_feeds) {
    for (const std::size_t index : columns[column]) {
      std::vector<std::size_t> neighbours =
          by_what_it_feeds ? std::vector<std::size_t>() : posts[index].from;
      for (std::size_t other = 0; other < posts.size(); ++other) {
        const std::vector<std::size_t>& from = posts[other].from;
        const bool counts = by_what_it_feeds || posts[index].from.empty();
        if (counts && std::count(from.begin(), from.end(), index) > 0) neighbours.push_back(other);
      }
      double total = 0;
      for (const std::size_t other : neighbours) total += posts[other].y;
      if (!neighbours.empty()) posts[index].y = total / static_cast<double>(neighbours.size());
    }
    stack(columns[column]);
  }

  std::map<std::pair<std::size_t, std::size_t>, std::size_t> by_place_;  // by node and column
};

class GraphPainter {
 public:
  GraphPainter(const Voice& voice, const Graph& graph, const Calculation& numbers, bool answered)
      : voice_(voice), graph_(graph), numbers_(numbers), answered_(answered), layout_(graph) {
    double left = picture_edge;
    for (const std::vector<std::size_t>& column : layout_.columns) {
      double wide = 44;
      for (const std::size_t index : column) {
        const Post& post = layout_.posts[index];
        top_ = std::min(top_, post.y - post.height() / 2);
        bottom_ = std::max(bottom_, post.y + post.height() / 2);
        for (const std::string& line : post.is_box ? lines_of(post.node, true) : Cells())
          wide = std::max(wide, text_width(line, 14) + 14);
      }
      spans_.emplace_back(left, left + wide);
      left += wide + wire_room;
    }
  }

  Drawing paint() const {
    const Language& say = voice_.say;
    Overlay wires;
    Overlay boxes;
    for (const Post& post : layout_.posts) {
      for (const std::size_t from : post.from) paint_wire(layout_.posts[from], post, wires, boxes);
      if (post.is_box) paint_box(post, boxes);
    }
    const double wide = std::max(spans_.back().second + picture_edge, 380.0);
    const auto dot = [](std::string text, Hue hue) {
      return LegendEntry{std::move(text), [hue](Overlay& overlay, Point at) {
                           overlay.circles.push_back({at, 5, {Hue::none, 0, hue}});
                         }};
    };
    const std::string result = shortened(printable(graph_.nodes.back().name), 12);
    const double high = draw_legend(
        boxes,
        {dot(say("graph.value"), Hue::rest), dot(say("graph.gradient", result), Hue::fire),
         LegendEntry::line(say("graph.slope"), {Hue::faint, 1.5})},
        bottom_ - top_ + picture_edge + 16, wide);
    Drawing drawing{{wide, high}, say("figure.diagram", result)};
    drawing.add(std::move(wires));
    drawing.add(std::move(boxes));
    return drawing;
  }

 private:
  double height_of(const Post& post) const { return post.y - top_ + picture_edge; }

  std::string brief(const Real& number) const {
    const std::string text = shown(voice_, number);
    return width(text) <= 10 ? text : "≈" + voice_.rounded(number.to_double());
  }

  std::string as_factor(const Real& number) const {
    const std::string text = voice_.rounded(number.to_double());
    return number.sign() < 0 ? "(" + text + ")" : text;
  }

  /// Its name, its value and its gradient.
  Cells lines_of(std::size_t index, bool answered) const {
    const Graph::Node& node = graph_.nodes[index];
    const bool is_input = node.operation == Operation::input;
    return {shortened(
                printable(is_input ? node.name : node.name + " = " + recipe_of(graph_, index)), 26),
            answered || is_input ? brief(numbers_.values[index]) : "?",
            !node.varies ? ""
            : answered   ? brief(numbers_.gradients[index].value)
                         : "?"};
  }

  void paint_box(const Post& post, Overlay& overlay) const {
    const auto [left, right] = spans_[post.column];
    const double y = height_of(post);
    const bool is_input = graph_.nodes[post.node].operation == Operation::input;
    overlay.box({left, y - box_height / 2}, {right, y + box_height / 2},
                {is_input ? Hue::faint : Hue::ink, 1.5, Hue::paper});
    const Cells lines = lines_of(post.node, answered_);
    const double middle = (left + right) / 2;
    overlay.text({middle, y - 19}, lines[0], {14});
    overlay.text({middle, y + 1}, lines[1], {14, Anchor::middle, Hue::rest, true});
    if (!lines[2].empty())
      overlay.text({middle, y + 19}, lines[2], {14, Anchor::middle, Hue::fire, true});
  }

  void paint_wire(const Post& from, const Post& to, Overlay& wires, Overlay& words) const {
    const bool is_upper = to.from.size() < 2 || from.y < layout_.posts[to.from[0]].y +
                                                             layout_.posts[to.from[1]].y - from.y;
    const double y = height_of(to) + (to.from.size() < 2 ? 0 : is_upper ? -12 : 12);
    const double x = spans_[to.column].first;
    const Pen pen{Hue::faint, 1.5};
    wires.line({{spans_[from.column].second, height_of(from)},
                {x - wire_room * 0.75, y},
                {to.is_box ? x : spans_[to.column].second, y}},
               pen);
    if (!to.is_box) return;
    wires.line({{x - 6, y - 4}, {x, y}, {x - 6, y + 4}}, pen);
    Cells slopes;
    for (const Route<Real>& route : numbers_.gradients[from.node].routes) {
      if (route.through == to.node) slopes.push_back(as_factor(route.local_slope));
    }
    if (answered_ && !slopes.empty()) {
      words.text({x - 5, y + (is_upper ? -11 : 12)}, "×" + joined(slopes, ", ×"),
                 {legible, Anchor::end, Hue::faint});
    }
  }

  const Voice& voice_;
  const Graph& graph_;
  const Calculation& numbers_;
  bool answered_;
  GraphLayout layout_;
  std::vector<std::pair<double, double>> spans_;  // of each column, from left to right
  double top_ = 1e9;
  double bottom_ = -1e9;
};

}  // namespace

Drawing graph_picture(const Voice& voice, const Graph& graph, const Calculation& numbers,
                      bool answered) {
  const auto has_box = [](const Graph::Node& node) { return !node.name.empty(); };
  const auto boxes =
      static_cast<std::size_t>(std::count_if(graph.nodes.begin(), graph.nodes.end(), has_box));
  if (boxes <= most_drawn_nodes) return GraphPainter(voice, graph, numbers, answered).paint();
  Drawing notice{{520, 40}, voice.say("graph.too_large", boxes, most_drawn_nodes)};
  Overlay words;
  words.text({260, 20}, notice.description);
  notice.add(std::move(words));
  return notice;
}

}  // namespace perceptrace
