// What happens in a run, as values. Every output format is a Sink for them.
#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "lesson/lesson.hpp"
#include "proof/separability.hpp"

namespace perceptrace {

/// One model meeting one row. Models and rows count from 0 here, and epochs from 1.
struct Visit {
  std::size_t model = 0;
  std::int64_t epoch = 0;
  std::size_t row = 0;
};

/// What became of one parameter. A list of them has each weight, then the bias if it learns.
struct Change {
  Decimal before;
  Decimal delta;
  Decimal after;
};

/// A step of a McCulloch-Pitts neuron or of a perceptron.
struct NeuronStep {
  std::vector<Decimal> x;
  int target = 0;
  Line line;  // that it decided with
  std::vector<Decimal> terms;
  Decimal sum;
  Decimal z;
  bool vetoed = false;
  int y = 0;
  int error = 0;

  Decimal rate;
  std::vector<Decimal> corrections;     // what the rule asks for, on a mistake
  std::vector<Change> updates;          // what was done at once: nothing, in batch mode
  std::optional<std::size_t> pocketed;  // rows wrong, if the new weights went into the pocket
};

struct CircuitStep {
  std::vector<Decimal> x;
  std::vector<Decimal> targets;
  std::vector<Circuit::Pass> layers;
};

/// What became of one parameter of a network.
struct WeightChange {
  Place at;
  double before;
  double gradient;
  double delta;
  double after;
  Optimizer::Memory remembered;  // before the update,
  Optimizer::Memory memory;      // and after it
  Optimizer::WarmUp warm;
};

struct NetworkStep {
  std::vector<double> x;
  std::vector<double> targets;
  Layers layers;  // before the step
  Passes passes;
  double loss = 0;
  std::vector<WeightChange> updates;  // none in batch mode
};

struct Step {
  Visit at;
  bool mistake = false;
  std::variant<NeuronStep, CircuitStep, NetworkStep> work;
};

/// Those of a single neuron, a network, or a circuit, which has only those that its lesson gave it.
using Parameters = std::variant<Line, Layers, std::monostate>;

struct EpochEnd {
  std::size_t model = 0;
  std::int64_t epoch = 0;
  std::int64_t mistakes = 0;  // made during the epoch
  std::size_t wrong = 0;      // rows that the weights now get wrong
  Parameters parameters;
  std::vector<Change> updates;                // of a batch perceptron
  std::optional<std::size_t> pocketed;        // the same
  std::optional<Decimal> rate;                // in this epoch, where it decays
  std::optional<Decimal> next_rate;           // where that differs
  std::optional<double> loss;                 // of a network, summed over the epoch
  std::vector<WeightChange> network_updates;  // in batch mode

  /// Where earlier epochs went unreported, this one sums them up too.
  std::int64_t since = 0;
  std::int64_t mistakes_since = 0;
};

enum class Stop { fixed, converged, cycle, limit, diverged };

/// Why a perceptron did not converge.
enum class Cause {
  not_separable,
  needs_more_epochs,
  bias_cannot_learn,
  needs_a_tie,
  rate_decayed,
  rounding
};

struct Verdict {
  Cause cause = Cause::not_separable;
  std::optional<std::int64_t> converges_in;  // the epoch, where running on found it
  bool no_line_with_bias = false;
  bool is_promised = true;  // Whether the convergence theorem says that more epochs will do.
};

struct Result {
  std::size_t model = 0;
  Stop stop = Stop::limit;
  std::int64_t epochs = 0;
  std::int64_t mistakes = 0;
  Parameters parameters;
  std::vector<std::size_t> wrong_rows;

  std::optional<std::int64_t> repeats;  // A cycle's last epoch ended where this one began.
  std::optional<Line> last;             // Where the pocket is kept, the weights that it ended on.
  std::optional<Verdict> verdict;
  std::optional<double> loss;  // of a network, summed over its last epoch
};

struct Comparison {
  const Variant* variant;
  std::vector<Result> results;
  std::optional<Proof> proof;
};

struct Outcome {
  std::vector<Result> results;  // of the models shown
  std::vector<Comparison> comparisons;
  std::optional<Proof> proof;
};

/// Takes the events that a view shows. Each is valid only during the call.
class Sink {
 public:
  virtual ~Sink() = default;
  virtual void step(const Step& /*step*/) {}
  virtual void epoch(const EpochEnd& /*end*/) {}
  virtual void finish(const Outcome& /*outcome*/) {}
};

/// Hands each event to several sinks.
struct Tee : Sink {
  std::vector<std::unique_ptr<Sink>> sinks;

  void step(const Step& step) override {
    for (const auto& sink : sinks) sink->step(step);
  }
  void epoch(const EpochEnd& end) override {
    for (const auto& sink : sinks) sink->epoch(end);
  }
  void finish(const Outcome& outcome) override {
    for (const auto& sink : sinks) sink->finish(outcome);
  }
};

/// The names that JSON and the catalogues use.
std::string_view name_of(Stop stop);
std::string_view name_of(Cause cause);

/// How many weights and biases a model can change.
std::size_t parameter_count(const Model& model);
Parameters starting_parameters(const Model& model);
Parameters parameters_before(const Step& step);
Parameters parameters_after(const Step& step);
bool changes_parameters(const Step& step);

/// The line after these changes.
Line changed(Line line, const std::vector<Change>& changes);

}  // namespace perceptrace
