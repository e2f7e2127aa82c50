#include "classroom/agreement.hpp"

namespace perceptrace {
namespace {

constexpr int noise_places = 12;

int written_places(const Decimal& written) {
  return written.rounded(noise_places).trimmed().places();
}

/// For each cell, the places that show every update, and the largest change of every weight.
std::vector<int> places_that_show_updates(const Exercise& exercise) {
  StepCells before = cells_of(0, 0, 0, exercise.drill.learner.start);
  StepCells largest(exercise.cells());
  int for_every_update = 0;
  for (const StepCells& after : exercise.key) {
    Decimal step;
    for (std::size_t cell = first_weight_cell; cell < after.size(); ++cell) {
      const Decimal change = abs(after[cell] - before[cell]);
      step = std::max(step, change);
      largest[cell] = std::max(largest[cell], change);
    }
    for_every_update = std::max(for_every_update, -step.magnitude());
    before = after;
  }
  std::vector<int> places(exercise.cells());
  for (std::size_t cell = first_weight_cell; cell < places.size(); ++cell)
    places[cell] = std::max(for_every_update, -largest[cell].magnitude());
  return places;
}

}  // namespace

Agreement::Agreement(const Exercise& exercise, const Submission& submission, int least_places)
    : telling_places_(places_that_show_updates(exercise)) {
  for (const int telling : telling_places_)
    least_places_.push_back(std::max(least_places, telling));
  places_ = least_places_;
  for (const auto& step : submission.steps) {
    for (std::size_t cell = 0; cell < step.size(); ++cell) {
      if (step[cell]) places_[cell] = std::max(places_[cell], written_places(*step[cell]));
    }
  }
}

bool Agreement::within_noise(const Decimal& written, const Decimal& value) {
  // Noise shows itself by its long tail. A short number that differs is a different number.
  const Decimal gap = abs(written - value);
  if (gap.sign() == 0) return true;
  const int places = std::max(written.places(), value.places());
  if (places < 7) return false;
  const bool is_single_precision =
      written.places() >= 7 && written.places() > value.trimmed().places() + 3;
  return gap * Decimal::power_of_ten(is_single_precision ? 6 : noise_places) <=
         std::max(abs(value), Decimal(1));
}

bool Agreement::operator()(std::size_t cell, const Decimal& written, const Decimal& value) const {
  if (abs(written - value) * 2 > Decimal::power_of_ten(-telling_places_[cell])) return false;
  if (within_noise(written, value)) return true;
  if (cell == y_cell || cell == error_cell) return false;
  // Zeros at the end get dropped, so 0.1 may be 0.100. Three digits or more speak for themselves.
  const int own = written_places(written);
  const int places =
      written.magnitude() + 1 + own >= 3 && own >= least_places_[cell] ? own : places_[cell];
  return abs(written - value) * 2 <= Decimal::power_of_ten(-places);
}

}  // namespace perceptrace
