// Finds each label a place beside what it names, where it covers nothing.
#pragma once

#include "format/drawing.hpp"

namespace perceptrace {

class Labeller {
 public:
  /// Labels stay within these corners.
  Labeller(Point from, Point to) : room_{from, to} {}

  /// Never covered.
  void keep_clear(Point at, double radius);
  /// Crossed only where there is no other place.
  void avoid(Point from, Point to);
  /// It may stand beside any of the anchors, which come in order of liking. Or it sits on one.
  void add(Outline anchors, std::string text, Font font, bool sits_on = false);

  /// In the order in which they were added. One for which there is no room is left out.
  Overlay place();

 private:
  struct Box {
    Point from;
    Point to;
    bool meets(const Box& other) const {
      return from.x < other.to.x && other.from.x < to.x && from.y < other.to.y &&
             other.from.y < to.y;
    }
  };
  struct Wish {
    Outline anchors;
    std::string text;
    Font font;
    bool sits_on;
  };

  static constexpr double crossing = 30;  // the least that it costs to lie across a line
  double cost_of(const Box& box) const;

  Box room_;
  std::vector<Box> taken_;
  Outline inked_;  // points all along the lines
  std::vector<Wish> wishes_;
};

}  // namespace perceptrace
