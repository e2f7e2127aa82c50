#include "trace/runner.hpp"

#include <algorithm>
#include <utility>

#include "number/random.hpp"
#include "trace/fingerprints.hpp"
#include "trace/player.hpp"
#include "trace/scoring.hpp"
#include "trace/verdict.hpp"

namespace perceptrace {
namespace {

std::unique_ptr<Player> player_for(const Lesson& lesson, std::size_t model) {
  return lesson.models[model].kind->player(lesson.models[model], lesson);
}

Parameters parameters_of(const Player& player) {
  EpochEnd end;
  player.describe(end);
  return end.parameters;
}

/// The epoch, up to `epoch`, that began with the weights which `player` has now. Fingerprints can
/// agree by chance, so this replays the run and compares the weights themselves.
std::optional<std::int64_t> epoch_that_began_so(const Player& player, const Lesson& lesson,
                                                std::size_t model, std::int64_t epoch) {
  const auto fingerprint = player.fingerprint();
  const auto replay = player_for(lesson, model);
  for (std::int64_t earlier = 1; earlier <= epoch; ++earlier) {
    if (replay->fingerprint() == fingerprint && parameters_of(*replay) == parameters_of(player))
      return earlier;
    replay->end_epoch(earlier, replay->pass(lesson.first_order));
  }
  return std::nullopt;
}

/// A model in a run, with the runner's notes on it.
struct Seat {
  std::unique_ptr<Player> player;
  bool learns = false;
  bool stopped = false;
  std::int64_t last_epoch = 0;  // known beforehand only where the view asks for it
  std::int64_t mistakes = 0;    // in this epoch
  std::int64_t reported_epochs = 0;
  std::int64_t reported_mistakes = 0;
  Fingerprints starts;
  Step step;
  Result result;
};

class Runner {
 public:
  Runner(const Lesson& lesson, View view, Sink& sink)
      : lesson_(lesson), view_(std::move(view)), sink_(sink), early_stop_(lesson.early_stop) {}

  void seat(std::size_t model, std::int64_t last_epoch = 0) {
    Seat& seat = seats_.emplace_back();
    seat.player = player_for(lesson_, model);
    seat.learns = lesson_.models[model].learns;
    seat.last_epoch = last_epoch;
    seat.result.model = model;
    if (const auto fingerprint = seat.player->fingerprint()) seat.starts.insert(*fingerprint);
  }
  void stop_early() { early_stop_ = true; }

  std::vector<Result> play(std::int64_t epochs, const Progress& progress = {}) {
    std::vector<std::uint32_t> order = lesson_.first_order;
    Random random = *lesson_.random;
    constexpr std::size_t cells_between_reports = 1U << 16U;
    std::size_t cells = 0;
    for (std::int64_t epoch = 1; epoch == 1 || any_learning(); ++epoch) {
      if (lesson_.order == Order::reshuffle) random.shuffle(order);
      meet_rows(epoch, order);
      end_epoch(epoch, epoch == epochs);
      cells += order.size() * lesson_.inputs.size();
      if (progress && cells > cells_between_reports) {
        cells = 0;
        progress(epoch);
      }
    }
    std::vector<Result> results;
    for (Seat& seat : seats_) {
      seat.player->describe(seat.result);
      seat.result.trial =
          trial_of(lesson_, lesson_.models[seat.result.model], kept_by(seat.result));
      results.push_back(std::move(seat.result));
    }
    return results;
  }

 private:
  bool any_learning() const {
    return std::any_of(seats_.begin(), seats_.end(),
                       [](const Seat& seat) { return seat.learns && !seat.stopped; });
  }

  bool is_chosen(const Seat& seat, std::int64_t epoch) const {
    return epoch == seat.last_epoch ||
           std::any_of(view_.epochs.begin(), view_.epochs.end(), [&](const View::Range& range) {
             return epoch >= range.first && epoch <= range.last;
           });
  }

  bool shows_steps(const Seat& seat, std::int64_t epoch) const {
    return view_.detail <= Detail::mistakes && view_.shows(seat.result.model) &&
           (!view_.chooses_epochs() || is_chosen(seat, epoch));
  }

  Working blank_working(const Seat& seat) const {
    return Working(lesson_.models[seat.result.model].method());
  }

  /// Models do not affect each other, so one that nobody watches takes the rows at its own pace.
  void meet_rows(std::int64_t epoch, const std::vector<std::uint32_t>& order) {
    watched_.clear();
    for (Seat& seat : seats_) {
      if (seat.stopped) continue;
      const bool watched = shows_steps(seat, epoch);
      seat.mistakes = watched ? 0 : seat.player->pass(order);
      if (watched) watched_.push_back(&seat);
      if (watched && seat.step.working.values.size() == 0) seat.step.working = blank_working(seat);
    }
    if (watched_.empty()) return;
    for (std::size_t turn = 0; turn < order.size(); ++turn) {
      const std::uint32_t row = order[turn];
      for (Seat* seat : watched_) {
        if (!seat->player->meets(row)) continue;
        Step& step = seat->step;
        step.at = {seat->result.model, epoch, row, turn};
        seat->player->write_givens(row, step.working.values);
        seat->player->meet(step);
        seat->mistakes += step.mistake ? 1 : 0;
        if (view_.detail == Detail::mistakes && !step.fell_short(lesson_.models[step.at.model]))
          continue;
        seat->player->work_out(step);
        sink_.step(step);
      }
    }
  }

  void end_epoch(std::int64_t epoch, bool is_limit) {
    for (Seat& seat : seats_) {
      if (seat.stopped) continue;
      seat.result.epochs = epoch;
      seat.result.mistakes += seat.mistakes;
      const std::optional<Stop> stop = reason_to_stop(seat, epoch, is_limit);
      seat.stopped = stop.has_value();
      seat.result.stop = stop.value_or(Stop::fixed);
    }
    if (view_.detail == Detail::summary) return;
    const bool all_done = !any_learning();
    for (Seat& seat : seats_) {
      const bool due = epoch == 1 || epoch % view_.every == 0 || seat.stopped || all_done ||
                       is_chosen(seat, epoch);
      if (due && seat.result.epochs == epoch && view_.shows(seat.result.model)) report(seat);
    }
  }

  std::optional<Stop> reason_to_stop(Seat& seat, std::int64_t epoch, bool is_limit) {
    const std::optional<Stop> own = seat.player->end_epoch(epoch, seat.mistakes);
    if (!seat.learns) return std::nullopt;
    if (own && (own != Stop::converged || early_stop_ || is_limit)) return own;
    if (early_stop_ && lesson_.order != Order::reshuffle) {
      const auto fingerprint = seat.player->fingerprint();
      if (fingerprint && !seat.starts.insert(*fingerprint)) {
        seat.result.repeats = epoch_that_began_so(*seat.player, lesson_, seat.result.model, epoch);
        if (seat.result.repeats) return Stop::cycle;
      }
    }
    if (is_limit) return Stop::limit;
    return std::nullopt;
  }

  void report(Seat& seat) {
    EpochEnd end;
    end.model = seat.result.model;
    end.epoch = seat.result.epochs;
    end.mistakes = seat.mistakes;
    end.since = std::exchange(seat.reported_epochs, end.epoch) + 1;
    end.mistakes_since =
        seat.result.mistakes - std::exchange(seat.reported_mistakes, seat.result.mistakes);
    seat.player->describe(end);
    if (lesson_.test) end.trial = trial_of(lesson_, lesson_.models[end.model], {end.parameters});
    const bool is_wanted = shows_steps(seat, end.epoch) || sink_.takes_every_batch();
    if (lesson_.models[end.model].in_batches && is_wanted) {
      Working batch = blank_working(seat);
      if (seat.player->write_batch(batch.values))
        end.batch.emplace(std::move(batch)).work_out(Due::at_batch_end);
    }
    sink_.epoch(end);
  }

  const Lesson& lesson_;
  View view_;
  Sink& sink_;
  bool early_stop_;
  std::vector<Seat> seats_;
  std::vector<Seat*> watched_;
};

Comparison compare(const Variant& variant, const Lesson& lesson, const View& view) {
  Comparison comparison{&variant, train(variant.lesson), {}};
  const std::vector<Model>& models = variant.lesson.models;

  std::erase_if(comparison.results, [&](const Result& result) {
    const Model& model = models[result.model];
    return view.model ? model.name != lesson.models[*view.model].name
                      : variant.lesson.any(&Model::learns) && !model.learns;
  });
  if (variant.lesson.prove) comparison.proof = prove(variant.lesson.data);
  return comparison;
}

}  // namespace

View silent_view() {
  View view;
  view.detail = Detail::summary;
  return view;
}

std::vector<Result> play(const Lesson& lesson, const View& view, Sink& sink,
                         const Progress& progress) {
  // Which epoch is the last is known only afterwards, so that takes a rehearsal.
  const bool rehearses = view.last_epoch && view.detail < Detail::epochs;
  const std::vector<Result> rehearsal = rehearses ? train(lesson) : std::vector<Result>();
  Runner runner(lesson, view, sink);
  for (std::size_t model = 0; model < lesson.models.size(); ++model)
    runner.seat(model, rehearses ? rehearsal[model].epochs : 0);
  return runner.play(lesson.epochs, progress);
}

std::vector<Result> train(const Lesson& lesson) {
  Sink nobody;
  return play(lesson, silent_view(), nobody);
}

void play_alone(const Lesson& lesson, std::size_t model, Sink& sink) {
  Runner runner(lesson, View(), sink);
  runner.seat(model);
  runner.play(lesson.epochs);
}

Result train_alone(const Lesson& lesson, std::size_t model, std::int64_t epochs) {
  Sink nobody;
  Runner runner(lesson, silent_view(), nobody);
  runner.seat(model);
  runner.stop_early();
  return runner.play(epochs).front();
}

Outcome run(const Lesson& lesson, const View& view, Sink& sink, const Progress& progress) {
  Outcome outcome{play(lesson, view, sink, progress), {}, {}};
  std::erase_if(outcome.results, [&](const Result& result) { return !view.shows(result.model); });
  explain(lesson, outcome);
  for (const Variant& variant : lesson.compare) {
    outcome.comparisons.push_back(compare(variant, lesson, view));
  }
  sink.finish(outcome);
  return outcome;
}

}  // namespace perceptrace
