// What a lesson is. A Lesson has been checked, its data read and its random starts drawn.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "json/json.hpp"
#include "lesson/model.hpp"
#include "lesson/scaling.hpp"
#include "lesson/table_use.hpp"

namespace perceptrace {

class Random;

/// An author's words, by language code.
struct Prose {
  std::map<std::string, std::string> versions;

  bool empty() const { return versions.empty(); }
  /// In that language where the author wrote it, else in English, else as it is.
  std::string in(const std::string& code) const;
};

struct Dataset {
  Matrix x;                              // after any scaling
  Matrix targets;                        // restated in the lesson's labels, where they are labels
  bool labelled = false;                 // whether every target is a label
  std::vector<std::int8_t> classes;      // the targets again, where each row has just one label
  std::vector<std::string> class_names;  // of the resting and the firing class, where known
  std::optional<Scaling> scaling;
  std::optional<TableUse> table;

  std::size_t rows() const { return x.rows(); }
  /// What people call a row: its number from 1, counting any that its table had left out.
  std::size_t number_of(std::size_t row) const { return table ? table->places[row].row : row + 1; }
  /// Of the numbers in use, however a file spelt them.
  std::uint64_t checksum() const { return mix(x.fingerprint(), targets.fingerprint()); }
};

enum class Order { given, shuffle, reshuffle };
enum class Detail { steps, mistakes, epochs, summary };

/// Which of a run's events are shown. It never changes the run.
struct View {
  struct Range {
    std::int64_t first;
    std::int64_t last;
    bool operator==(const Range&) const = default;
  };

  Detail detail = Detail::steps;
  std::vector<Range> epochs;  // If any are chosen, here or by `last_epoch`, only they have steps.
  bool last_epoch = false;
  std::int64_t every = 1;  // The other epochs are summed up at this interval.
  std::optional<std::size_t> model;

  bool shows(std::size_t index) const { return !model || *model == index; }
  bool chooses_epochs() const { return last_epoch || !epochs.empty(); }
  bool operator==(const View&) const = default;
};

struct Variant;

struct Lesson {
  Prose title;
  Prose intro;
  std::map<std::size_t, Prose> notes;  // by row
  std::vector<Prose> notice;
  std::vector<Prose> exercises;
  std::map<std::string, Prose> translations;  // of the names of inputs, outputs, classes and models

  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  Labels labels;
  Dataset data;
  std::vector<Model> models;

  std::int64_t epochs = 0;
  bool early_stop = true;
  Order order = Order::given;
  std::uint32_t seed = 0;
  std::vector<std::uint32_t> first_order;  // before any reshuffle
  std::shared_ptr<const Random> random;    // as the starting weights left it

  View view;
  int shown_places = 4;  // of a network's numbers in the text
  bool prove = false;
  std::vector<Variant> compare;

  Json document;                     // the lesson as it is run, defaults written out
  std::vector<std::string> changes;  // the settings that make this run differ from the file's

  /// Whether any model has this trait, such as &Model::learns.
  bool any(bool Model::*trait) const {
    return std::any_of(models.begin(), models.end(),
                       [&](const Model& model) { return model.*trait; });
  }
};

/// The same lesson under other settings.
struct Variant {
  std::string name;
  Lesson lesson;
};

}  // namespace perceptrace
