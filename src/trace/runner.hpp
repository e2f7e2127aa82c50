// Runs a lesson: takes each row to every model, decides when each stops, and streams the events.
#pragma once

#include <functional>

#include "trace/events.hpp"

namespace perceptrace {

/// Told the epoch in hand every so often during a long run.
using Progress = std::function<void(std::int64_t epoch)>;

/// Results only.
View silent_view();

/// The whole run, with its verdicts and comparisons. The sink gets what the view shows.
Outcome run(const Lesson& lesson, const View& view, Sink& sink, const Progress& progress = {});

/// Just the steps and epochs. Returns a result for every model, with no verdicts.
std::vector<Result> play(const Lesson& lesson, const View& view, Sink& sink,
                         const Progress& progress = {});

/// The same with nobody watching.
std::vector<Result> train(const Lesson& lesson);

/// The steps and epochs of one learner, without waiting for the others.
void play_alone(const Lesson& lesson, std::size_t model, Sink& sink);

/// One learner on its own, stopping early, for up to that many epochs.
Result train_alone(const Lesson& lesson, std::size_t model, std::int64_t epochs);

}  // namespace perceptrace
