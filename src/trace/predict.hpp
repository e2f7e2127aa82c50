// Applies the weights that a stored run ended with to new rows.
#pragma once

#include <set>

#include "table/table.hpp"
#include "trace/events.hpp"
#include "trace/trace_reader.hpp"

namespace perceptrace {

/// What a trace says about its models and its data. The lesson has no rows.
struct Trained {
  Lesson lesson;
  std::vector<Parameters> parameters;  // for each of the lesson's models
};

/// Keeps the models that have a result or, if one is named, just that one.
Trained read_trained(TraceReader& trace, const std::optional<std::string>& model);

struct Predictions {
  std::vector<std::size_t> rows;  // of the table, that were whole
  LeftOut left_out;
  std::set<std::string> unseen;  // "sky=fog": text that no row of the run had
  std::vector<std::size_t> input_columns;
  std::vector<std::size_t> target_columns;  // none where the table has no targets
  std::vector<Matrix> answers;              // for each model: labels, or a network's numbers
  /// For each row, nothing where its target is blank or of a class that the run never saw.
  std::vector<std::optional<std::vector<Decimal>>> targets;
};

/// The table learns how the run's own table spelt its numbers.
Predictions predict(const Trained& trained, DataTable& table, bool skip_missing);

}  // namespace perceptrace
