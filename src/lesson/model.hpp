// One model of a lesson, and the interface through which everything else asks its kind about it.
#pragma once

#include <functional>
#include <memory>

#include "format/document.hpp"
#include "message/text.hpp"
#include "working/misconception.hpp"

namespace perceptrace {

class Kind;
struct Lesson;

/// Whether the lesson gave a bias or a threshold, and so which of them the text speaks of.
enum class Wording { bias, threshold };

struct Answer;

struct Model {
  std::string name;
  Labels labels;
  Shape shape;
  Parameters start;
  std::vector<Words> units;  // their names, by layer; none for a single neuron
  Wording wording = Wording::bias;
  AtZero at_zero = AtZero::fire;
  bool learns = false;
  bool learns_bias = false;
  bool in_batches = false;
  /// Its outputs are any numbers, and it has a loss. They are doubles, and are shown rounded.
  bool is_smooth = false;
  bool has_veto = false;
  std::shared_ptr<const Kind> kind;

  bool has_layers() const { return !units.empty(); }
  /// How many weights and biases it can change.
  std::size_t parameter_count() const { return learns ? start.size() : 0; }
  /// These are written down when first asked for, so a run that nobody watches does without.
  const Method& method() const;
  const std::vector<Misconception>& misconceptions() const;

  /// For one row. An Answerer is quicker for many.
  Answer answer(const Parameters& parameters, const Numbers& x) const;

  /// An output counts as the label that it is nearer to.
  double halfway() const { return (labels.rest + labels.fire) / 2.0; }
  int label_of(double output) const { return output >= halfway() ? labels.fire : labels.rest; }
};

/// What a model makes of a row, where no target is known.
struct Answer {
  std::vector<Numbers> layers;  // what each unit puts out
  double level = 0;             // on which the first output's label rests: its z, sum or value
  bool vetoed = false;

  const Numbers& outputs() const { return layers.back(); }
};
/// Fills in the answer to a row, with parameters that it has been given once.
using Answerer = std::function<void(const Numbers& x, Answer& answer)>;

/// The key of the sentence that says when learning stops. Of a lesson's, the fullest is told.
struct StopRule {
  int fullness;
  std::string_view key;
};

// These belong to the layers that ask.
class Player;
class Voice;
class Commentator;
struct Audience;
struct Wiring;

/// Each kind of model implements this in src/kinds, with the settings that its lesson gave it.
class Kind {
 public:
  virtual ~Kind() = default;

  /// Its step: runs its rule on Terms, and names what comes out.
  virtual Method write_method(const Model& model) const = 0;
  /// Runs the same rule on numbers.
  virtual std::unique_ptr<Player> player(const Model& model, const Lesson& lesson) const = 0;
  virtual Answerer answerer(const Model& model, const Parameters& parameters) const = 0;

  /// What it is, and the conventions in force.
  virtual std::vector<Definitions::Line> describe(const Voice& voice, const Model& model) const = 0;
  virtual StopRule stop_rule(const Lesson& /*lesson*/) const { return {0, "story.stop_fixed"}; }
  /// Remarks of its own on its steps, if it has any.
  virtual std::shared_ptr<Commentator> commentator(const Voice& /*voice*/, const Model& /*model*/,
                                                   Audience& /*audience*/) const {
    return nullptr;
  }
  /// Changes the diagram that its shape alone gives it.
  virtual void draw(const Voice& /*voice*/, Wiring& /*wiring*/) const {}

  /// The ways to get its rule wrong. A cause may have several forms, its usual one first.
  virtual std::vector<Misconception> misconceive(const Model& /*model*/) const { return {}; }
  /// Its settings, if it learns by Rosenblatt's rule. Verdicts, the mistake bound and fair variants
  /// hold for that rule alone.
  virtual const Perceptron* perceptron() const { return nullptr; }

 private:
  friend struct Model;
  mutable std::optional<Method> method_;
  mutable std::optional<std::vector<Misconception>> misconceptions_;
};

inline Answer Model::answer(const Parameters& parameters, const Numbers& x) const {
  Answer answer;
  kind->answerer(*this, parameters)(x, answer);
  return answer;
}

inline const Method& Model::method() const {
  if (!kind->method_) kind->method_ = kind->write_method(*this);
  return *kind->method_;
}

inline const std::vector<Misconception>& Model::misconceptions() const {
  if (!kind->misconceptions_) kind->misconceptions_ = kind->misconceive(*this);
  return *kind->misconceptions_;
}

}  // namespace perceptrace
