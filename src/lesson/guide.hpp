// How an author leads a reader through a run: where to look, what to skip and what to draw. None of
// it changes a run, or its JSON trace.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "message/text.hpp"

namespace perceptrace {

/// An author's words, by language code.
struct Prose {
  std::map<std::string, std::string> versions;

  bool empty() const { return versions.empty(); }
  /// In that language where the author wrote it, else in English, else as it is.
  std::string in(const std::string& code) const;
};

/// A step or, with no row, the end of an epoch.
struct When {
  std::int64_t epoch = 0;
  std::optional<std::size_t> row;
  bool operator==(const When&) const = default;
  bool operator<(const When& other) const {
    return std::pair(epoch, row) < std::pair(other.epoch, other.row);
  }
};

/// A place in the run that the lesson points at.
struct Moment {
  Prose say;
  std::set<std::size_t> models;  // whose lines matter; none means all
};

/// What the text of a run is made of, as far as a lesson may do without it.
enum class Part {
  rows,
  models,
  rules,
  schedule,
  start,
  steps,
  answers,
  results,
  boundary,
  weights,
  hidden,
  confusion,
  proof,
  compared
};

enum class Picture {
  boundary,
  learning,
  weights,
  diagram,
  arrow,
  update,
  lines,
  margin,
  weight_space,
  proof,
  compare,
  slopes,
  loss_surface,
  activations,
  gradients,
  hidden
};
/// As a lesson names them, in that order.
const Words& picture_names();

/// A picture that a lesson asks for.
struct Illustration {
  Picture picture = Picture::boundary;
  std::optional<std::size_t> model;
  std::optional<When> step;
  Prose caption;
};

struct Guide {
  Prose watch;
  std::map<When, Moment> moments;
  std::set<Part> left_out;
  std::optional<std::vector<Illustration>> figures;
  bool is_own_view = true;  // No setting chose what is shown, so every moment ought to come.
  std::string course;       // its name among the built-in lessons

  bool tells(Part part) const { return !left_out.contains(part); }
  bool points_at(const When& when, std::size_t model) const {
    const auto found = moments.find(when);
    return found != moments.end() &&
           (found->second.models.empty() || found->second.models.contains(model));
  }
  /// Whether the text has that model's lines there.
  bool tells(const When& when, std::size_t model) const {
    return tells(Part::steps) || points_at(when, model);
  }
};

}  // namespace perceptrace
