// One model of a lesson, and the interface through which everything else asks its kind about it.
#pragma once

#include <functional>
#include <memory>

#include "format/document.hpp"
#include "json/json.hpp"
#include "message/text.hpp"
#include "model/activation.hpp"
#include "model/training.hpp"
#include "number/matrix.hpp"
#include "working/misconception.hpp"

namespace perceptrace {

class Kind;
struct Dataset;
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
  /// Its outputs are any numbers, and it has a loss.
  bool is_smooth = false;
  bool has_veto = false;
  /// It has an output for each class, and answers with the class whose output is highest.
  bool picks_class = false;
  /// It has a weight α for each row, and none for the inputs.
  bool weighs_rows = false;
  /// It works in doubles, and its numbers are shown rounded.
  bool is_rounded = false;
  /// It also learns from a right answer whose z is no further from 0 than this.
  std::optional<Decimal> margin;
  std::shared_ptr<const Kind> kind;

  bool has_layers() const { return !units.empty(); }
  /// Without them it is just a calculation, and is neither right nor wrong.
  bool has_weights() const { return shape.layers() > 0; }
  /// Whether it is one neuron that weighs the inputs, so that its parameters are a Line.
  bool is_line() const { return has_weights() && !has_layers() && !weighs_rows; }
  const Symbol& weight() const { return weighs_rows ? symbol::alpha : symbol::w; }
  /// As a trace names it: "w1", or "L1.u2.b".
  std::string parameter_id(const Place& at) const {
    std::string own = at.is_bias ? "b" : std::string(weight().id) + std::to_string(at.input + 1);
    if (!has_layers()) return own;
    return "L" + std::to_string(at.layer + 1) + ".u" + std::to_string(at.unit + 1) + "." + own;
  }
  /// How many weights and biases it can change.
  std::size_t parameter_count() const { return learns ? start.size() : 0; }
  /// These are written down when first asked for, so a run that nobody watches does without.
  const Method& method() const;
  const std::vector<Misconception>& misconceptions() const;

  /// For one row. An Answerer is quicker for many.
  Answer answer(const Parameters& parameters, const Numbers& x) const;

  /// A smooth output counts as the label that it is nearer to.
  double halfway() const { return (labels.rest + labels.fire) / 2.0; }
  int label_of(double output) const {
    if (!is_smooth) return sign(output);
    return output >= halfway() ? labels.fire : labels.rest;
  }
};

/// What a model makes of a row, where no target is known.
struct Answer {
  std::vector<Numbers> layers;  // what each unit puts out
  double level = 0;             // on which the first output's label rests: its z, sum or value
  bool vetoed = false;
  std::size_t winner = 0;  // where it picks a class

  const Numbers& outputs() const { return layers.back(); }
};
/// Fills in the answer to a row, with parameters that it has been given once.
using Answerer = std::function<void(const Numbers& x, Answer& answer)>;

/// The mean of a model's parameters after each of its steps. That may never end, so it is kept as
/// their sums.
struct Mean {
  Parameters sums;
  std::int64_t steps = 1;

  static constexpr int written_places = 10;
  Parameters written() const {
    std::vector<Decimal> means;
    for (const Decimal& sum : sums.all_exact())
      means.push_back(quotient(sum, steps, written_places).trimmed());
    return Parameters(std::move(means));
  }
};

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
struct Result;
class Field;

/// Each kind of model implements this in src/kinds, with the settings that its lesson gave it.
class Kind {
 public:
  virtual ~Kind() = default;

  /// Its step: runs its rule on Terms, and names what comes out.
  virtual Method write_method(const Model& model) const = 0;
  /// Runs the same rule on numbers.
  virtual std::unique_ptr<Player> player(const Model& model, const Lesson& lesson) const = 0;
  virtual Answerer answerer(const Model& model, const Parameters& parameters) const = 0;

  /// For the rows of a whole matrix, where that is quicker: a label or a class's number for each.
  /// A kind that can keep a mean must have this.
  virtual std::optional<std::vector<int>> sort_rows(const Model& /*model*/, const Mean& /*kept*/,
                                                    const Matrix& /*x*/) const {
    return std::nullopt;
  }

  /// The members that give its parameters in a trace, where its shape does not settle them.
  virtual std::optional<Json> stored(const Model& /*model*/, const Parameters& /*parameters*/,
                                     bool /*is_result*/) const {
    return std::nullopt;
  }
  /// Makes the model answer as that result of a trace would, and returns its parameters.
  virtual std::optional<Parameters> restore(const Field& /*result*/, Model& /*model*/) const {
    return std::nullopt;
  }

  /// What it is, and the conventions in force.
  virtual std::vector<Definitions::Line> describe(const Voice& voice, const Model& model) const = 0;
  /// Anything more to show before the run, and after it.
  virtual Document before_run(const Voice& /*voice*/, const Model& /*model*/) const { return {}; }
  virtual Document after_run(const Voice& /*voice*/, const Result& /*result*/) const { return {}; }
  virtual StopRule stop_rule(const Lesson& /*lesson*/) const { return {0, "story.stop_fixed"}; }
  /// Remarks of its own on its steps, if it has any.
  virtual std::shared_ptr<Commentator> commentator(const Voice& /*voice*/, const Model& /*model*/,
                                                   Audience& /*audience*/) const {
    return nullptr;
  }
  /// Changes the diagram that its shape alone gives it.
  virtual void draw(const Voice& /*voice*/, Wiring& /*wiring*/) const {}

  /// What its learning lowers, summed over the rows from `first` up to `end`, if it can say.
  virtual std::optional<double> loss(const Model& /*model*/, const Parameters& /*parameters*/,
                                     const Dataset& /*data*/, std::size_t /*first*/,
                                     std::size_t /*end*/) const {
    return std::nullopt;
  }
  /// By layer, where its units are smooth.
  virtual std::vector<Activation> activations() const { return {}; }

  /// A diagram that is not made of layers at all. A step's numbers go in, if they may be shown.
  virtual std::optional<Drawing> picture(const Voice& /*voice*/, const Model& /*model*/,
                                         std::size_t /*row*/, bool /*answered*/) const {
    return std::nullopt;
  }
  /// The ways to get its rule wrong. A cause may have several forms, its usual one first.
  virtual std::vector<Misconception> misconceive(const Model& /*model*/) const { return {}; }
  /// Its settings, if it learns by Rosenblatt's rule. Verdicts and the mistake bound hold for
  /// that rule alone.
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
