#include "marking/agreement.hpp"
#include <algorithm>
#include <utility>

namespace perceptrace {
namespace {

constexpr int noise_places = 12;

int written_places(const Decimal& written) {
  return written.rounded(noise_places).trimmed().places();
}

/// For each box, the places that show every update, and the largest change of every weight.
std::vector<int> places_that_show_updates(const Exercise& exercise) {
  std::vector<Decimal> before = exercise.start;
  std::vector<Decimal> largest(before.size());
  int for_every_update = 0;
  for (const StepValues& after : exercise.key) {
    Decimal step;
    for (std::size_t i = 0; i < before.size(); ++i) {
      const Decimal& now = after[exercise.first_parameter + i];
      const Decimal change = abs(now - std::exchange(before[i], now));
      step = std::max(step, change);
      largest[i] = std::max(largest[i], change);
    }
    for_every_update = std::max(for_every_update, -step.magnitude());
  }
  // A network's weights may move by less than any calculator shows.
  const int most = exercise.is_exact ? INT32_MAX : sheet_places - 1;
  std::vector<int> places(exercise.first_parameter);
  for (const Decimal& change : largest)
    places.push_back(std::min(most, std::max(for_every_update, -change.magnitude())));
  return places;
}

}  // namespace

Agreement::Agreement(const Exercise& exercise, const Submission& submission, int least_places)
    : exercise_(exercise), telling_places_(places_that_show_updates(exercise)) {
  for (const int telling : telling_places_)
    least_places_.push_back(std::max(least_places, telling));
  places_ = least_places_;
  for (const auto& step : submission.steps) {
    for (std::size_t cell = 0; cell < step.size(); ++cell) {
      if (step[cell]) places_[cell] = std::max(places_[cell], written_places(*step[cell]));
    }
  }
  // Where each quantity has a line, all are in one column.
  if (exercise.is_long())
    places_.assign(places_.size(), *std::max_element(places_.begin(), places_.end()));
  for (std::size_t box = 0; !exercise.is_exact && box < places_.size(); ++box)
    places_[box] = std::min(places_[box], std::max(sheet_places, least_places));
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

bool Agreement::operator()(std::size_t box, const Decimal& written, const Decimal& value) const {
  const Decimal gap = abs(written - value);
  if (gap.sign() == 0) return true;
  // Parts of a formula that have no box may be rounded too, which can cost the last place.
  const auto within = [&](int places) {
    return gap * (exercise_.is_exact ? 2 : 1) <= Decimal::power_of_ten(-places);
  };
  if (!within(telling_places_[box])) return false;
  if (within_noise(written, value)) return true;
  const Box::Holds holds = exercise_.boxes[box].holds;
  if (holds == Box::Holds::choice || holds == Box::Holds::updates) return false;
  // Zeros at the end get dropped, so 0.1 may be 0.100. Three digits or more speak for themselves.
  const int own = written_places(written);
  const bool speaks = written.magnitude() + 1 + own >= 3 && own >= least_places_[box];
  if (exercise_.is_exact) return within(speaks ? own : places_[box]);
  return within(places_[box]) || (speaks && gap * 2 <= Decimal::power_of_ten(-own));
}

}  // namespace perceptrace
