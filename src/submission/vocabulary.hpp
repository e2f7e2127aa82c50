// The many names that books and students give to the columns of a table.
#pragma once

#include <set>

#include "exercise/exercise.hpp"

namespace perceptrace {

/// "New W_1" and "w1" are the same name, and so are "∂f/∂x" and "x.gradient".
std::string plain_name(std::string_view written);

const Words& epoch_names();
const Words& row_names();
const Words& step_names();
const Words& threshold_names();
/// Of z times the target, which books with labels −1 and 1 test in place of y.
const Words& signed_z_names();
/// Whether it heads numbers that only say which step a line is.
bool is_label(const std::string& heading);
/// Whether it is like "value", and so says nothing of what is under it.
bool heads_values(const std::string& heading);

/// One name in a heading.
struct Name {
  enum class Tense { after, before, change };
  std::string written;
  std::string plain;
  Tense tense = Tense::after;  // of a parameter
};

/// All of its names are plain, and each list has the least doubtful first.
class Vocabulary {
 public:
  /// Boxes that may share a cell, as the weights do under "w".
  struct Vector {
    Words names;
    std::size_t first = 0;
    std::size_t count = 0;
  };

  explicit Vocabulary(const Exercise& exercise);

  /// Where in a step a thing comes.
  enum class Stage { given, working, weights };

  std::optional<Name> known_name(const std::string& written) const;
  Stage stage_of(const std::string& written) const;
  bool is_worked(const std::string& written) const { return stage_of(written) > Stage::given; }
  bool may_be_vector(const std::string& written) const;
  /// A heading like "(w1, w2, b)" has several.
  std::vector<Name> names_in(const std::string& heading) const;
  /// How many of these headings are known, if any of them is a box's.
  std::size_t count_known(const Words& headings) const;
  /// The usual header of a table that has so many columns, or none.
  Words head_of_width(std::size_t columns) const;
  /// Which boxes --columns means: by any of their names, or all those of a vector.
  std::vector<bool> boxes_named(const Words& names) const;

  const Exercise& exercise;
  std::vector<Words> of_boxes;
  std::vector<Vector> vectors;
  std::vector<Words> of_givens;  // the inputs, then the targets

 private:
  void add_vectors();
  /// As dq/dx is, where df/dx is the gradient.
  bool is_local_slope(const std::string& written) const;

  std::string result_ = "loss";  // whose slopes the gradients are
  std::set<std::string> known_;
  std::set<std::string> worked_;      // of those, the ones that name boxes
  std::set<std::string> parameters_;  // and of those, parameters
};

}  // namespace perceptrace
