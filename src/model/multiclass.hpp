// The multiclass perceptron. Each class has a neuron, whose z is that class's score, and the
// highest score wins. Classes go by their numbers, from 0.
#pragma once

#include <algorithm>
#include <vector>

#include "model/neuron.hpp"

namespace perceptrace {

/// Which other classes a mistake is blamed on: the winner, or all that score at least as high as
/// the true class.
enum class Rivals { best, all };

/// A tie goes to the first class.
template <class Number>
int winner(const std::vector<Number>& scores) {
  return static_cast<int>(std::max_element(scores.begin(), scores.end()) - scores.begin());
}

/// For each class: 1 if it is to gain the row, −1 if it is to lose it, and else 0.
template <class Number>
void find_pushes(const std::vector<Number>& scores, int best, int target, Rivals rivals,
                 std::vector<int>& push) {
  push.assign(scores.size(), 0);
  for (int other = 0; other < static_cast<int>(scores.size()); ++other) {
    const bool is_rival = rivals == Rivals::all ? scores[other] >= scores[target] : other == best;
    if (other == target || !is_rival) continue;
    push[other] = -1;
    push[target] = 1;
  }
}

/// What the classes made of one row.
template <class Score, class Label>
struct Contest {
  std::vector<Score> scores;
  Label y;
  std::vector<Label> push;
};

/// Meets one row: its inputs x, and the number of its true class. Fills in the contest.
template <class Neuron, class Score, class Label>
void compete(std::vector<Neuron>& neurons, const auto& x, const Label& target, const auto& rate,
             Rivals rivals, bool learn_bias, Contest<Score, Label>& contest) {
  contest.scores.clear();
  for (const Neuron& neuron : neurons) contest.scores.push_back(net_input(neuron, x));
  contest.y = winner(contest.scores);
  find_pushes(contest.scores, contest.y, target, rivals, contest.push);

  for (std::size_t each = 0; each < neurons.size(); ++each) {
    const Label& push = contest.push[each];
    if (push == 0) continue;
    auto& [w, b] = neurons[each];
    w += rate * push * x;
    if (learn_bias) b += rate * push;
  }
}

}  // namespace perceptrace
