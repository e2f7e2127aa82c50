#include "classroom/marking.hpp"

#include <algorithm>

#include "classroom/replay.hpp"
#include "classroom/shortcuts.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

/// A student who rounds goes on from either.
enum class Carried { full_values, written_values };

/// Steps in which a table may differ from what a misconception gives.
struct Slips {
  std::size_t most = 0;
  std::size_t not_in = 0;
};

class Marker {
 public:
  Marker(const Exercise& exercise, const Submission& submission, const Scheme& scheme)
      : exercise_(exercise),
        submission_(submission),
        scheme_(scheme),
        agrees_(exercise, submission, scheme.least_places),
        lines_(follow(exercise, submission, agrees_)) {
    for (std::size_t step = 0; step < lines_.size(); ++step) {
      for (std::size_t cell = 0; cell < exercise.cells(); ++cell) {
        if (lines_[step].credits[cell] == Credit::wrong) faults_.emplace_back(step, cell);
      }
    }
  }

  Marks marks() {
    Marks marks;
    std::vector<std::string> found = misconceptions();
    marks.shortcut = withhold_shortcuts(!found.empty());
    if (found.empty() && faults_.size() == 1 && !marks.shortcut) {
      found = {"slip"};
    } else {
      charge_unmarked_faults();
    }
    for (std::size_t step = 0; step < lines_.size(); ++step) {
      const bool unworked = marks.shortcut && is_all_zeros(step);
      marks.zero_lines += unworked ? 1 : 0;
      for (std::size_t cell = 0; cell < exercise_.cells(); ++cell) {
        if (!scheme_.marked[cell]) continue;
        const Credit credit = lines_[step].credits[cell];
        marks.score += credit <= Credit::follows && !unworked ? 1 : 0;
        marks.followed += credit == Credit::follows && !unworked ? 1 : 0;
        marks.blank += credit == Credit::blank ? 1 : 0;
        if (credit == Credit::wrong) marks.causes = found;
        if (credit >= Credit::wrong && !marks.first_error) marks.first_error = fault_at(step, cell);
      }
    }
    return marks;
  }

 private:
  Marks::Fault fault_at(std::size_t step, std::size_t cell) const {
    const bool is_sum = cell == z_cell && submission_.lists_sums;
    return {step, cell, submission_.steps[step][cell],
            is_sum ? exercise_.sum(step) : exercise_.key[step][cell]};
  }

  /// A fault in a column that is not marked costs the first marked cell that it leads astray.
  void charge_unmarked_faults() {
    const std::size_t cells = exercise_.cells();
    std::size_t next = 0;  // counts cells through the whole table
    for (const auto& [step, cell] : faults_) {
      if (scheme_.marked[cell]) continue;
      for (next = std::max(next, step * cells + cell + 1); next < lines_.size() * cells; ++next) {
        Credit& credit = lines_[next / cells].credits[next % cells];
        if (!scheme_.marked[next % cells] || credit == Credit::right || credit == Credit::blank)
          continue;
        credit = Credit::wrong;
        break;
      }
    }
  }

  /// Takes follow-through away from where the table starts to spare the work, and returns that
  /// step. A misconception that happens to spare work is no shortcut, unless it leaves only zeros.
  std::optional<std::size_t> withhold_shortcuts(bool explained) {
    const auto is_zero = [](const Followed& line) { return line.after.is_zero(); };
    const auto is_flat = [](const Followed& line) { return line.after.is_flat(); };
    if (faults_.empty() || (explained && !std::all_of(lines_.begin(), lines_.end(), is_zero)))
      return std::nullopt;
    const auto tail =
        static_cast<std::ptrdiff_t>(std::min(exercise_.drill.rows.size() + 1, lines_.size()));
    const bool may_be_a_slip = !std::all_of(lines_.end() - tail, lines_.end(), is_flat);
    std::optional<std::size_t> from;
    for (const std::size_t start : shortcuts(exercise_, lines_)) {
      if (!may_be_a_slip || causes_but_for({1, start}).empty())
        from = std::min(start, from.value_or(start));
    }
    for (std::size_t step = from.value_or(lines_.size()); step < lines_.size(); ++step) {
      std::vector<Credit>& credits = lines_[step].credits;
      std::replace(credits.begin(), credits.end(), Credit::follows, Credit::wrong);
    }
    return from;
  }

  /// A line of nothing but zeros, where the right line is not, counts as left blank.
  bool is_all_zeros(std::size_t step) const {
    const auto& written = submission_.steps[step];
    const auto is_zero = [](const std::optional<Decimal>& cell) { return cell.value_or(0) == 0; };
    bool differs = false;
    for (std::size_t cell = 0; cell < written.size(); ++cell)
      differs |= scheme_.marked[cell] && lines_[step].credits[cell] == Credit::wrong;
    return differs && std::all_of(written.begin(), written.end(), is_zero);
  }

  /// Whether each fault is a y that goes by the sign of a z which should be 0 and is only noise.
  bool rounding_broke_ties() const {
    return std::all_of(faults_.begin(), faults_.end(), [&](const auto& fault) {
      const auto& written = submission_.steps[fault.first];
      const Decimal z = written[z_cell].value_or(0);
      return fault.second == y_cell && z != 0 && Agreement::within_noise(z, 0) &&
             (z > 0) == (*written[y_cell] > 0);
    });
  }

  /// Whether the misconception gives every cell that was filled in.
  bool explains(const Misconception& wrong, Carried carried, Slips slips) const {
    const bool carries = carried == Carried::written_values;
    Replay replay(exercise_.drill, wrong);
    std::size_t slipped = 0;
    for (std::size_t step = 0; step < lines_.size(); ++step) {
      const auto& written = submission_.steps[step];
      StepCells cells = replay.next();
      if (submission_.lists_sums) cells[z_cell] = replay.pencil.sum();
      bool differs = false;
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (!written[cell]) continue;
        differs |= !agrees_(cell, *written[cell], cells[cell]);
        if (carries && !Agreement::within_noise(*written[cell], cells[cell]))
          cells[cell] = *written[cell];
      }
      if (differs) ++slipped;
      if (slipped > slips.most || (differs && step == slips.not_in)) return false;
      if (carries) replay.pencil.go_on_from(line_of(cells));
    }
    return true;
  }

  std::vector<std::string> causes_but_for(Slips slips) const {
    std::vector<std::string> found;
    for (const Misconception* wrong : exercise_.misconceptions()) {
      if (has(found, wrong->cause)) continue;
      // Weights that are listed before their step are not those to go on from.
      if (explains(*wrong, Carried::full_values, slips) ||
          (!wrong->lists_weights_before && explains(*wrong, Carried::written_values, slips)))
        found.emplace_back(wrong->cause);
    }
    return found;
  }

  std::vector<std::string> misconceptions() const {
    if (faults_.empty()) return {};
    if (rounding_broke_ties()) return {"float-rounding"};
    return causes_but_for({});
  }

  const Exercise& exercise_;
  const Submission& submission_;
  const Scheme& scheme_;
  Agreement agrees_;
  std::vector<Followed> lines_;
  std::vector<std::pair<std::size_t, std::size_t>> faults_;  // by step and cell, marked or not
};

}  // namespace

Marks mark(const Exercise& exercise, const Submission& submission, const Scheme& scheme) {
  return Marker(exercise, submission, scheme).marks();
}

}  // namespace perceptrace
