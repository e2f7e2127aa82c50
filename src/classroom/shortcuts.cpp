#include "classroom/shortcuts.hpp"

#include <algorithm>

namespace perceptrace {
namespace {

/// The weights, and the bias, that a line gets wrong.
std::vector<Decimal> wrong_weights(const Followed& line) {
  std::vector<Decimal> wrong;
  for (std::size_t i = 0; i <= line.after.weights.size(); ++i) {
    if (line.credits[first_weight_cell + i] != Credit::wrong) continue;
    wrong.push_back(i < line.after.weights.size() ? line.after.weights[i] : line.after.bias);
  }
  return wrong;
}

/// An update of the wrong size or sign is still an update: it is some multiple of the row.
bool moves_along(const Followed& line, std::vector<Decimal> x) {
  std::vector<Decimal> change;
  for (std::size_t i = 0; i < x.size(); ++i)
    change.push_back(line.after.weights[i] - line.before.weights[i]);
  if (line.after.bias != line.before.bias) {
    change.push_back(line.after.bias - line.before.bias);
    x.emplace_back(1);
  }
  return dot(change, x) * dot(change, x) == dot(change, change) * dot(x, x);  // Cauchy–Schwarz
}

}  // namespace

std::optional<std::size_t> first_leap(const Exercise& exercise,
                                      const std::vector<Followed>& lines) {
  std::size_t last_move = 0;
  std::size_t last_update = 0;  // in the key
  for (std::size_t step = 0; step < lines.size(); ++step) {
    if (lines[step].after != lines[step].before) last_move = step;
    if (exercise.key[step][error_cell] != 0) last_update = step;
  }
  for (std::size_t step = 0; step < lines.size(); ++step) {
    const Followed& line = lines[step];
    const std::vector<Decimal> wrong = wrong_weights(line);
    if (wrong.size() < 2) continue;
    // Someone who gets every update wrong may come to either in time, but not at the first try.
    const bool zeroes = line.after.is_flat() && !exercise.drill.learner.start.is_flat() &&
                        std::count(wrong.begin(), wrong.end(), 0) > 1;
    const bool ends_the_work = step == last_move && step < last_update;
    const auto& x = std::get<NeuronStep>(exercise.steps[step].work).x;
    if ((zeroes || ends_the_work) && !moves_along(line, x)) return step;
    break;
  }
  return std::nullopt;
}

std::optional<std::size_t> first_standstill(const Exercise& exercise,
                                            const std::vector<Followed>& lines) {
  constexpr std::size_t forgiven = 2;  // They may be slips.
  std::vector<std::size_t> skipped;
  std::size_t still = 0;
  for (std::size_t step = 0; step < lines.size(); ++step) {
    const Followed& line = lines[step];
    if (line.after != line.before) {
      skipped.clear();
      still = 0;
    }
    const bool has_fault = std::count(line.credits.begin(), line.credits.end(), Credit::wrong) > 0;
    if (has_fault && (line.dodges_update || line.after.is_flat())) skipped.push_back(step);
    const bool is_long = ++still > exercise.drill.rows.size() || still == lines.size();
    if (is_long && skipped.size() > forgiven) return skipped.front();
  }
  return std::nullopt;
}

}  // namespace perceptrace
