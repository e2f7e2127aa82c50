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

using Lines = std::vector<Followed>;

/// The first line to get several weights wrong makes them up: as zeros, or as a ready-made answer
/// after which nothing is left to update. Someone who gets every update wrong may come to either in
/// time, but not at the first try.
std::optional<std::size_t> leap(const Exercise& exercise, const Lines& lines) {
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
    const bool zeroes = line.after.is_flat() && !exercise.drill.learner.start.is_flat() &&
                        std::count(wrong.begin(), wrong.end(), 0) > 1;
    const bool ends_the_work =
        step == last_move && step < last_update && !moves_along(line, exercise.x(step));
    return zeroes || ends_the_work ? std::optional(step) : std::nullopt;
  }
  return std::nullopt;
}

/// The weights are 0 from some step to the end, and more than a slip keeps them there.
std::optional<std::size_t> stay_on_zeros(const Lines& lines) {
  std::optional<std::size_t> first;
  std::size_t faults = 0;
  std::size_t flat_from = lines.size();
  while (flat_from > 0 && lines[flat_from - 1].after.is_flat()) --flat_from;
  for (std::size_t step = flat_from; step < lines.size(); ++step) {
    const std::vector<Decimal> wrong = wrong_weights(lines[step]);
    const auto own = static_cast<std::size_t>(std::count(wrong.begin(), wrong.end(), 0)) +
                     (lines[step].dodges_update ? 1 : 0);
    faults += own;
    if (own > 0 && !first) first = step;
  }
  return faults > 1 ? first : std::nullopt;
}

/// The weights stand still for over an epoch, while several rows that they get wrong show no error.
std::optional<std::size_t> standstill(const Exercise& exercise, const Lines& lines) {
  constexpr std::size_t forgiven = 2;  // They may be slips.
  std::vector<std::size_t> skipped;
  std::size_t still = 0;
  for (std::size_t step = 0; step < lines.size(); ++step) {
    if (lines[step].after != lines[step].before) {
      skipped.clear();
      still = 0;
    }
    if (lines[step].dodges_update) skipped.push_back(step);
    ++still;
    const bool is_long = still > exercise.drill.rows.size() || still == lines.size();
    if (is_long && skipped.size() > forgiven) return skipped.front();
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::size_t> shortcuts(const Exercise& exercise, const Lines& lines) {
  std::vector<std::size_t> starts;
  for (const auto start :
       {leap(exercise, lines), stay_on_zeros(lines), standstill(exercise, lines)}) {
    if (start) starts.push_back(*start);
  }
  return starts;
}

}  // namespace perceptrace
