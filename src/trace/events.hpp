// What happens in a run, as values. Every output format is a Sink for them.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "lesson/lesson.hpp"
#include "proof/separability.hpp"
#include "working/working.hpp"

namespace perceptrace {

/// One model meeting one row. Models and rows count from 0 here, and epochs from 1.
struct Visit {
  std::size_t model = 0;
  std::int64_t epoch = 0;
  std::size_t row = 0;
  std::size_t turn = 0;  // in the epoch's order, where a row may come twice
};

struct Step {
  Visit at;
  bool mistake = false;
  bool updated = false;                 // whether what is due on an update was worked out
  bool ends_batch = false;              // and so has worked out what is due then
  std::optional<std::size_t> pocketed;  // rows wrong, if the new weights went into the pocket
  Working working;

  /// Whether the parameters changed, and were not left for the batch.
  bool moved(const Model& model) const { return updated && (!model.in_batches || ends_batch); }
  /// Whether it is among those that --detail mistakes shows.
  bool fell_short(const Model& model) const { return mistake || (updated && model.margin); }
  Parameters parameters_after(const Model& model) const {
    return moved(model) ? working.parameters_after() : working.parameters_before();
  }
};

/// How a model's answers compare with the targets of some rows.
struct Score {
  std::vector<std::size_t> wrong_rows;
  /// Counts of rows, by their class and then by the answer. A last column is for no answer at all.
  std::vector<std::vector<std::size_t>> confusion;
  double error = 0;  // the root mean square, where the targets are not labels
};

/// Where rows are held out.
struct Trial {
  Score held_out;
  double own_error = 0;  // on the rows that it learned from
};

struct EpochEnd {
  std::size_t model = 0;
  std::int64_t epoch = 0;
  std::int64_t mistakes = 0;  // made during the epoch
  std::size_t wrong = 0;      // rows that the weights now get wrong
  Parameters parameters;
  std::optional<Working> batch;         // of the update that ended it
  std::optional<std::size_t> pocketed;  // as in a step
  std::optional<Decimal> rate;          // in this epoch, where it decays
  std::optional<Decimal> next_rate;     // where that differs
  std::optional<double> loss;           // of a network, summed over the epoch
  std::optional<std::int64_t> updates;  // where right answers can bring them too
  std::optional<Mean> mean;             // so far, where that is what it keeps
  std::optional<Trial> trial;

  /// Where earlier epochs went unreported, this one sums them up too.
  std::int64_t since = 0;
  std::int64_t mistakes_since = 0;
};

enum class Stop { fixed, converged, cycle, limit, diverged, finished };
/// As JSON and the catalogues have it.
inline std::string_view name_of(Stop stop) {
  constexpr std::array names = {"fixed", "converged", "cycle", "limit", "diverged", "finished"};
  return names.at(static_cast<std::size_t>(stop));
}

/// Why a perceptron did not converge.
enum class Cause {
  not_separable,
  needs_more_epochs,
  bias_cannot_learn,
  needs_a_tie,
  rate_decayed,
  rounding
};

inline std::string_view name_of(Cause cause) {
  constexpr std::array names = {"not-separable", "needs-more-epochs", "bias-cannot-learn",
                                "needs-a-tie",   "rate-decayed",      "rounding"};
  return names.at(static_cast<std::size_t>(cause));
}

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
  std::optional<Parameters> last;       // that it ended on, where it keeps others
  std::optional<Mean> mean;             // of which `parameters` are then the first places
  std::optional<Trial> trial;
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
  /// Whether it needs a batch's working even in an epoch whose steps are not shown.
  virtual bool takes_every_batch() const { return false; }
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
  bool takes_every_batch() const override {
    return std::any_of(sinks.begin(), sinks.end(),
                       [](const auto& sink) { return sink->takes_every_batch(); });
  }
};

}  // namespace perceptrace
