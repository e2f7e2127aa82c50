// Applies the weights that a stored run ended with to new rows.
#pragma once

#include "lesson/new_rows.hpp"
#include "trace/events.hpp"
#include "trace/trace_reader.hpp"

namespace perceptrace {

/// What a trace says about its models and its data. The lesson has no rows.
struct Trained {
  Lesson lesson;
  std::vector<Mean> kept;  // for each of the lesson's models
};

/// Keeps the models that have a result or, if one is named, just that one.
Trained read_trained(TraceReader& trace, const std::optional<std::string>& model);

struct Predictions : NewRows {
  std::vector<Matrix> answers;  // for each model: labels, classes' numbers or plain numbers
};

/// The table learns how the run's own table spelt its numbers.
Predictions predict(const Trained& trained, DataTable& table, bool skip_missing);

}  // namespace perceptrace
