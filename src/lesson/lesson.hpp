// What a lesson is. A Lesson has been checked, its data read and its random starts drawn.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "json/json.hpp"
#include "lesson/dataset.hpp"
#include "lesson/features.hpp"
#include "lesson/guide.hpp"
#include "lesson/model.hpp"

namespace perceptrace {

class Random;

/// An exercise.
struct Task {
  Prose ask;
  std::string options;  // that run it: "--set rate=0.5"
  Prose answer;
  Json settings;  // the same, by key
};

enum class Order { given, shuffle, reshuffle, listed };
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
  Guide guide;
  std::vector<Task> exercises;
  bool shows_answers = false;
  std::map<std::string, Prose> translations;  // of the names of inputs, outputs, classes and models

  std::vector<std::string> inputs;   // that the models see: the features, where there are any
  std::vector<std::string> outputs;  // none where the rows have no targets
  std::optional<Features> features;
  Labels labels;
  Dataset data;
  std::optional<Dataset> test;  // rows that are scored, and never learned from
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

  const Words& plain_inputs() const { return features ? features->inputs : inputs; }
  Words model_names() const {
    Words names;
    for (const Model& model : models) names.push_back(model.name);
    return names;
  }
  std::size_t rows_before_split() const { return data.rows() + (test ? test->origins.size() : 0); }
  /// Whether each row belongs to one class, of two or more.
  bool has_classes() const { return data.labelled && outputs.size() == 1; }
  /// Whether an epoch's order leaves no row out.
  bool visits_every_row() const {
    return order != Order::listed ||
           std::set(first_order.begin(), first_order.end()).size() == data.rows();
  }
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
