// One model's run as homework: the steps to work, and the boxes to fill in for each.
#pragma once

#include "exercise/question.hpp"
#include "trace/events.hpp"

namespace perceptrace {

/// One thing that a student may write down about a step.
struct Box {
  enum class Holds {
    quantity,
    choice,     // a label, a class or an error, which is never rounded
    updates,    // 1 if the step updates, and else 0. Only a list of updates tells it.
    parameter,  // as it is after the step
  };

  std::string name;  // "z", "w1", "h1.delta"
  Holds holds = Holds::quantity;
  Skill skill = Skill::forward;
  Slot slot = no_slot;
  Place at;
  bool is_negated = false;  // on paper: a threshold is minus the bias

  bool is_parameter() const { return holds == Holds::parameter; }
  /// From a value to what is written, and back.
  Decimal on_paper(const Decimal& value) const { return is_negated ? -value : value; }
};

/// A sheet whose numbers do not end asks for this many places.
constexpr int sheet_places = 4;

/// A value for each box.
using StepValues = std::vector<Decimal>;

struct Exercise {
  /// Of the model that examined_model() gives, unless another is named.
  explicit Exercise(Lesson given, Question asked = {}, std::optional<std::size_t> chosen = {});

  Lesson lesson;
  Question question;
  std::size_t model = 0;
  std::vector<Box> boxes;  // in the order in which they are worked out, and so the parameters last
  std::size_t first_parameter = 0;
  std::vector<Step> steps;
  std::vector<StepValues> key;
  std::vector<Decimal> start;  // of the parameters that have boxes
  bool is_exact = true;        // whether every value in the key is

  const Model& examined() const { return lesson.models[model]; }
  /// Whether its table has a line for each quantity, and not for each step.
  bool is_long() const { return examined().is_smooth || !examined().has_weights(); }
  std::optional<std::size_t> box_named(std::string_view name) const;
  /// Whether the question wants that box filled in, at some step.
  bool asks_for(const Box& box) const;
  bool ends_epoch(std::size_t step) const {
    return step + 1 == steps.size() || steps[step + 1].at.epoch != steps[step].at.epoch;
  }
  /// Whether the key changes that parameter in that step or, for the final weights, at all.
  bool changes(std::size_t step, std::size_t box) const;
  /// The steps that a list of updates has.
  std::vector<std::size_t> update_steps() const;
  /// Σ wᵢ·xᵢ, which is a single neuron's z without the bias.
  Decimal sum(std::size_t step) const;
  /// One of a row's inputs or, past those, of its targets.
  Decimal given(std::size_t row, std::size_t index) const;
  /// A box's value as a key has it: rounded, if it does not end.
  Decimal for_key(std::size_t box, const Decimal& value) const {
    return boxes[box].on_paper(is_exact ? value : value.rounded(sheet_places).trimmed());
  }
  Words asked_headings() const;
  /// A box's name as the sheet has it, in the teacher's symbols.
  std::string heading(const Box& box) const;
};

/// That of the examined model and, where a network stands beside a perceptron, of that perceptron
/// too.
std::vector<Exercise> exercises_of(const Lesson& lesson, const Question& question);

/// The model that the lesson shows or, failing that, the one that it is about: its first learner
/// that is no plain perceptron, or else its first perceptron or graph.
std::size_t examined_model(const Lesson& lesson);

}  // namespace perceptrace
