#include "figure/diagram.hpp"

#include "figure/wiring.hpp"
#include "format/axes.hpp"

namespace perceptrace {
namespace {

constexpr double diagram_height = 412;
constexpr std::size_t most_nodes = 6;
constexpr std::size_t most_columns = 6;
constexpr std::size_t most_labelled_wires = 6;

using Wire = Wiring::Wire;
using Node = Wiring::Node;
using Column = Wiring::Column;

/// Text on a patch of paper, so that no wire runs through it.
void backed_text(Overlay& overlay, Point at, const std::string& text, Font font) {
  const Point half{text_width(text, font.size) / 2 + 3, font.size * 0.6};
  overlay.box({at.x - half.x, at.y - half.y}, {at.x + half.x, at.y + half.y},
              {Hue::none, 0, Hue::paper});
  overlay.text(at, text, font);
}

/// Where a few units feed more, a level wire has room halfway, and a steeper one only near an end.
double along_fan(Point from, Point to) {
  const double drop = std::abs(to.y - from.y);
  return drop < 50 ? 0.45 : drop < 100 ? 0.74 : 0.22;
}

class Painter {
 public:
  Painter(const Voice& voice, std::vector<Column> columns)
      : voice_(voice), columns_(std::move(columns)) {
    hidden_columns_ = columns_.size() - std::min(columns_.size(), most_columns);
    columns_.resize(columns_.size() - hidden_columns_);
    width_ = std::max(380.0, 60 + 160 * static_cast<double>(columns_.size() - 1) + 60);
  }

  Drawing paint(const std::string& title) const {
    Drawing drawing{{width_, diagram_height}, voice_.say("figure.diagram", title)};
    Overlay lines;
    Overlay numbers;
    Overlay nodes;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      if (column > 0) paint_wires(column, lines, numbers);
      paint_nodes(column, nodes);
    }
    Overlay words;
    words.text({width_ / 2, 15}, fitted(title, 17, width_), {16, Anchor::middle, Hue::ink, true});
    if (hidden_columns_ > 0)
      words.text({width_ / 2, 35}, voice_.say("figure.more_layers", hidden_columns_),
                 {legible, Anchor::middle, Hue::faint});
    draw_legend(words,
                {LegendEntry::line(voice_.say("figure.positive"), {Hue::fire, 2.5}),
                 LegendEntry::line(voice_.say("figure.negative"), {Hue::rest, 2.5, Hue::none, 1})},
                diagram_height - 14, width_);
    for (Overlay* overlay : {&lines, &numbers, &nodes, &words}) drawing.add(std::move(*overlay));
    return drawing;
  }

 private:
  std::size_t drawn(std::size_t column) const {
    return std::min(columns_[column].size(), most_nodes);
  }
  double radius(std::size_t column) const {
    return drawn(column) > 4 ? 14 : columns_.size() == 2 && column == 1 && drawn(1) == 1 ? 30 : 21;
  }

  Point centre(std::size_t column, std::size_t node) const {
    const double left = columns_.size() == 2 ? 66 : 58;
    const double right = width_ - left;
    const auto count = static_cast<double>(drawn(column));
    const double pitch = std::min(150.0, 336 / count);
    return {left + (right - left) * static_cast<double>(column) /
                       static_cast<double>(columns_.size() - 1),
            206 + pitch * (static_cast<double>(node) - (count - 1) / 2)};
  }

  void paint_wires(std::size_t column, Overlay& lines, Overlay& numbers) const {
    double heaviest = 1e-300;
    for (const Node& node : columns_[column]) {
      for (const Wire& wire : node.wires) heaviest = std::max(heaviest, std::abs(wire.weight));
    }
    const std::size_t sources = drawn(column - 1);
    for (std::size_t node = 0; node < drawn(column); ++node) {
      for (std::size_t source = 0; source < sources; ++source) {
        const Wire& wire = columns_[column][node].wires[source];
        const Point from = centre(column - 1, source);
        const Point to = centre(column, node);
        const Hue hue = wire.is_veto      ? Hue::wrong
                        : wire.weight > 0 ? Hue::fire
                        : wire.weight < 0 ? Hue::rest
                                          : Hue::faint;
        lines.line({from, to}, {hue, 1 + 3 * std::abs(wire.weight) / heaviest, Hue::none,
                                wire.weight < 0    ? 1
                                : wire.weight == 0 ? 2
                                                   : 0});
        if (sources * drawn(column) > most_labelled_wires) continue;
        // Wires cross halfway, so where they do, each label keeps to the end with more room.
        const double along = sources == 1 || drawn(column) == 1 ? (sources > 2 ? 0.42 : 0.5)
                             : drawn(column) > sources          ? along_fan(from, to)
                                                                : 0.34;
        paint_weight({from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along}, wire,
                     numbers);
      }
    }
  }

  void paint_weight(Point at, const Wire& wire, Overlay& numbers) const {
    const double size = columns_.size() == 2 ? 15 : legible;
    if (columns_.size() > 2 && !wire.change.empty()) {  // Short wires have no room for one line.
      backed_text(numbers, {at.x, at.y - 8}, wire.label, {size});
      backed_text(numbers, {at.x, at.y + 8}, wire.change, {size, Anchor::middle, Hue::focus, true});
      return;
    }
    const std::string text =
        fitted(wire.change.empty() ? wire.label : wire.label + " " + wire.change, size, 170);
    backed_text(
        numbers, at, text,
        {size, Anchor::middle, wire.change.empty() ? Hue::ink : Hue::focus, !wire.change.empty()});
  }

  void paint_nodes(std::size_t column, Overlay& overlay) const {
    const double r = radius(column);
    const double size = r < 20 ? 12 : legible;
    const double room = columns_.size() == 2 ? 128 : 96;
    const std::size_t lines_below = drawn(column) > 5 ? 0 : drawn(column) > 3 ? 1 : 3;
    for (std::size_t index = 0; index < drawn(column); ++index) {
      const Node& node = columns_[column][index];
      const Point at = centre(column, index);
      overlay.circles.push_back(
          {at,
           r,
           {column == 0 ? Hue::faint : Hue::ink, 1.5, node.fires ? Hue::fire_tint : Hue::paper}});
      backed_text(overlay, {at.x, at.y - r - size * 0.75}, fitted(node.name, size, room), {size});
      const std::string value =
          node.value.empty() && column > 0 ? node.sign : fitted(node.value, 8, 2 * r + 4);
      if (!value.empty())
        overlay.text(at, value,
                     {std::min(r * 0.75, 15 * (2 * r - 8) / text_width(value, 16)), Anchor::middle,
                      Hue::ink, true});
      for (std::size_t line = 0; line < std::min(node.below.size(), lines_below); ++line) {
        const auto& [caption, hue] = node.below[line];
        const Point place{at.x, at.y + r + size * (0.9 + 1.2 * static_cast<double>(line))};
        backed_text(overlay, place, fitted(caption, size, room + 24),
                    {size, Anchor::middle, hue, hue != Hue::faint});
      }
    }
    if (const std::size_t more = columns_[column].size() - drawn(column); more > 0) {
      overlay.text({centre(column, 0).x, 381}, voice_.say("figure.more", more),
                   {12, Anchor::middle, Hue::faint});
    }
  }

  const Voice& voice_;
  std::vector<Column> columns_;
  std::size_t hidden_columns_;
  double width_;
};

}  // namespace

Drawing diagram(const Voice& voice, std::size_t model, const Parameters& parameters,
                const Step* step, bool answered, const Parameters* after) {
  const Model& own = voice.lesson.models[model];
  if (auto picture = own.kind->picture(voice, own, step != nullptr ? step->at.row : 0, answered))
    return std::move(*picture);
  Wiring wiring = wiring_of(voice, own, parameters, step, answered, after);
  return Painter(voice, std::move(wiring.columns)).paint(voice.model(model));
}

}  // namespace perceptrace
