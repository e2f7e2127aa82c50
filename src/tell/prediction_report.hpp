// What `predict` prints.
#pragma once

#include "tell/voice.hpp"
#include "trace/predict.hpp"

namespace perceptrace {

class PredictionReport {
 public:
  PredictionReport(const Voice& voice, const DataTable& table, const Predictions& found)
      : voice_(voice), table_(table), found_(found) {}

  /// The inputs and each model's answer, for reading.
  Table answers() const;
  /// The user's own table with a column added for each answer.
  std::string csv() const;
  Json json() const;
  /// The accuracy, then the omissions.
  Cells summary() const;
  /// What was left out, or not scored.
  Cells omissions() const;

 private:
  struct Score {
    std::size_t scored = 0;
    std::size_t right = 0;
    Decimal squared_error;  // which no size overflows
  };

  Score score(std::size_t model) const;
  /// A class's name, a label or a number.
  std::string answer(std::size_t model, std::size_t row, std::size_t output) const;
  Cells answer_heads() const;
  std::size_t outputs() const { return found_.answers[0].columns(); }

  const Voice& voice_;
  const DataTable& table_;
  const Predictions& found_;
};

}  // namespace perceptrace
