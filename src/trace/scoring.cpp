#include "trace/scoring.hpp"

#include <cmath>

namespace perceptrace {

Score score_of(const Lesson& lesson, const Model& model, const Mean& kept, const Dataset& data) {
  const auto [answers, missing] = answers_of(lesson, model, kept, data.x);
  const std::size_t classes = lesson.has_classes() ? data.class_count() : 0;
  Score score{.confusion = std::vector(classes, std::vector<std::size_t>(classes + 1))};
  double squares = missing.empty() ? 0 : INFINITY;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    const bool is_missing = std::binary_search(missing.begin(), missing.end(), row);
    bool is_wrong = is_missing;
    for (std::size_t i = 0; i < answers.columns(); ++i) {
      const Decimal miss = answers.at(row, i) - data.targets.at(row, i);
      is_wrong |= miss != 0;
      if (!data.labelled) squares += std::pow(miss.to_double(), 2);
    }
    if (is_wrong && data.labelled) score.wrong_rows.push_back(row);
    if (classes == 0) continue;
    const Decimal answer = answers.at(row, 0);
    const std::size_t given = data.class_in(answer);
    const bool is_a_class = !is_missing && answer == data.target_for(given, lesson.labels);
    ++score.confusion[data.class_of(row)][is_a_class ? given : classes];
  }
  score.error = std::sqrt(squares / static_cast<double>(data.rows() * answers.columns()));
  return score;
}

RowAnswers answers_of(const Lesson& lesson, const Model& model, const Mean& kept, const Matrix& x) {
  const Dataset& data = lesson.data;
  RowAnswers all{Matrix(std::max<std::size_t>(lesson.outputs.size(), 1), x.rows())};
  const auto add_class = [&](std::size_t number) {
    all.cells.append(data.target_for(number, lesson.labels));
  };
  if (const auto sorted =
          lesson.has_classes() ? model.kind->sort_rows(model, kept, x) : std::nullopt) {
    for (const int each : *sorted)
      model.picks_class ? add_class(static_cast<std::size_t>(each)) : all.cells.append(each);
    return all;
  }

  const Answerer answer_row = model.kind->answerer(model, kept.sums);
  Answer answer;
  for (std::size_t row = 0; row < x.rows(); ++row) {
    answer_row(Numbers(x.row(row)), answer);
    const Numbers& outputs = answer.outputs();
    bool is_finite = true;
    for (std::size_t i = 0; i < outputs.size(); ++i) is_finite &= outputs.is_finite(i);
    if (!is_finite) all.missing.push_back(row);
    if (model.picks_class) add_class(answer.winner);
    for (std::size_t i = 0; !model.picks_class && i < outputs.size(); ++i) {
      all.cells.append(!is_finite      ? 0
                       : data.labelled ? model.label_of(outputs.estimate(i))
                                       : outputs.exact(i));
    }
  }
  return all;
}

std::optional<Trial> trial_of(const Lesson& lesson, const Model& model, const Mean& kept) {
  if (!lesson.test) return std::nullopt;
  return Trial{score_of(lesson, model, kept, *lesson.test),
               lesson.data.labelled ? 0 : score_of(lesson, model, kept, lesson.data).error};
}

}  // namespace perceptrace
