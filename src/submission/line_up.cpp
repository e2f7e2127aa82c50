// Finds which step each line of a student's table is about.
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "submission/writing.hpp"

namespace perceptrace {
namespace {

using Layout = Submission::Layout;
constexpr std::size_t nowhere = SIZE_MAX;

struct Alignment {
  Layout layout = Layout::steps;
  std::vector<std::size_t> steps;  // of each line. It is empty where the lines cannot be taken so.
};

class Liner {
 public:
  Liner(Writing writing, const Exercise& exercise)
      : writing_(std::move(writing)),
        lines_(writing_.lines),
        exercise_(exercise),
        steps_(exercise.steps) {
    keep_to_steps(writing_, exercise);
    if (is_one_line_an_epoch()) forget_working();
  }

  LinedUp line_up() {
    LinedUp result;
    for (const WrittenStep& line : lines_)
      result.written +=
          line.answers.size() - static_cast<std::size_t>(std::count(
                                    line.answers.begin(), line.answers.end(), std::nullopt));
    Alignment best = likeliest();
    std::size_t near_key = count_near_key(best);
    const auto is_nearly_all = [&](std::size_t count) { return 10 * count >= 9 * result.written; };
    for (const auto way : {&Liner::by_labels, &Liner::in_order, &Liner::by_rows, &Liner::by_steps,
                           &Liner::by_updates, &Liner::by_epochs}) {
      if (near_key == result.written || (best.layout == Layout::updates && tells_rows())) break;
      const Alignment other = (this->*way)();
      const std::size_t near = count_near_key(other);
      if (near <= near_key || !is_nearly_all(near)) continue;
      best = other;
      near_key = near;
    }
    result.submission = submission_by(best);
    if (!is_nearly_all(near_key)) result.submission.other_given = other_given(best);
    return result;
  }

 private:
  bool any(const auto& test) const { return std::any_of(lines_.begin(), lines_.end(), test); }
  bool all(const auto& test) const { return std::all_of(lines_.begin(), lines_.end(), test); }
  bool has_working() const {
    return any([&](const WrittenStep& line) { return line.has_working(exercise_); });
  }
  bool tells_rows() const { return any(std::mem_fn(&WrittenStep::tells_row)); }

  bool is_one_line_an_epoch() const {
    const auto shares_epoch = [](const WrittenStep& a, const WrittenStep& b) {
      return a.epoch == b.epoch;
    };
    return !lines_.empty() && lines_[0].epoch && lines_.size() < steps_.size() && !tells_rows() &&
           !exercise_.is_long() &&
           std::adjacent_find(lines_.begin(), lines_.end(), shares_epoch) == lines_.end();
  }

  /// An epoch's error is a sum or a count, and no step's.
  void forget_working() {
    for (WrittenStep& line : lines_)
      std::fill_n(line.answers.begin(), exercise_.first_parameter, std::nullopt);
  }

  /// The first given of the line that the row does not have.
  std::optional<std::size_t> misfit(const WrittenStep& line, std::size_t row) const {
    for (std::size_t i = 0; i < line.givens.size(); ++i) {
      if (line.givens[i] && !is_near(*line.givens[i], exercise_.given(row, i))) return i;
    }
    return std::nullopt;
  }
  bool fits(const WrittenStep& line, std::size_t row) const {
    return line.row ? line.row == row + 1 : !misfit(line, row);
  }

  std::optional<std::size_t> row_of(const WrittenStep& line, std::size_t likeliest_row) const {
    if (!line.tells_row()) return std::nullopt;
    if (has_any(line.givens) && !misfit(line, likeliest_row)) return likeliest_row;
    if (line.row) return *line.row - 1;
    for (std::size_t row = 0; row < exercise_.lesson.data.rows(); ++row) {
      if (!misfit(line, row)) return row;
    }
    return std::nullopt;
  }

  /// Whether every line is an update, and so the steps between them can be none.
  bool lists_updates() const {
    if (exercise_.is_long() || lines_.empty() || lines_.size() >= steps_.size()) return false;
    if (exercise_.question.ask == Ask::updates && !has_working()) return true;
    std::vector<Decimal> weights = exercise_.start;
    return all([&](const WrittenStep& line) { return line.moves(weights); });
  }

  Alignment counting(Layout layout, const std::vector<std::size_t>& steps,
                     std::optional<std::size_t> WrittenStep::*label = nullptr) const {
    Alignment alignment{layout};
    for (const WrittenStep& line : lines_) {
      const std::size_t turn =
          label != nullptr && line.*label ? *(line.*label) - 1 : alignment.steps.size();
      alignment.steps.push_back(turn < steps.size() ? steps[turn] : nowhere);
    }
    return alignment;
  }

  std::vector<std::size_t> steps_where(bool ends_epoch) const {
    std::vector<std::size_t> found;
    for (std::size_t step = 0; step < steps_.size(); ++step) {
      if (!ends_epoch || exercise_.ends_epoch(step)) found.push_back(step);
    }
    return found;
  }

  Alignment in_order() const { return counting(Layout::steps, steps_where(false)); }
  Alignment by_steps() const {
    return counting(Layout::steps, steps_where(false), &WrittenStep::step);
  }
  Alignment by_updates() const {
    return tells_rows() ? Alignment() : counting(Layout::updates, exercise_.update_steps());
  }
  Alignment by_epochs() const {
    return tells_rows() ? Alignment()
                        : counting(Layout::epochs, steps_where(true), &WrittenStep::epoch);
  }

  Layout layout_of(const std::vector<std::size_t>& steps) const {
    const bool has_gaps = !steps.empty() && steps.back() + 1 != steps.size();
    return (has_gaps || exercise_.question.ask == Ask::updates) && lists_updates() ? Layout::updates
                                                                                   : Layout::steps;
  }

  Alignment by_labels() const {
    std::multimap<std::pair<std::size_t, std::size_t>, std::size_t> step_at;
    for (std::size_t step = 0; step < steps_.size(); ++step)
      step_at.emplace(std::pair(steps_[step].at.epoch, steps_[step].at.row + 1), step);
    std::vector<std::size_t> steps;
    for (const WrittenStep& line : lines_) {
      if (!line.epoch || !line.row) return {};
      const auto found = step_at.lower_bound({*line.epoch, *line.row});
      const bool is_there =
          found != step_at.end() && found->first == std::pair(*line.epoch, *line.row);
      if (!is_there && std::cmp_less_equal(*line.epoch, steps_.back().at.epoch)) return {};
      steps.push_back(is_there ? step_at.extract(found).mapped() : nowhere);
    }
    // Under a shuffle, rows that just count 1, 2, 3 are numbered by their turn.
    if (exercise_.lesson.order != Order::given && !std::is_sorted(steps.begin(), steps.end()))
      return {};
    return {layout_of(steps), steps};
  }

  /// Each line is the next visit to its row.
  Alignment by_rows() const {
    if (!all(std::mem_fn(&WrittenStep::tells_row))) return {};
    std::vector<std::size_t> steps;
    std::size_t next = 0;
    for (const WrittenStep& line : lines_) {
      while (next < steps_.size() && !fits(line, steps_[next].at.row)) ++next;
      steps.push_back(next < steps_.size() ? next++ : nowhere);
    }
    return {layout_of(steps), steps};
  }

  Alignment likeliest() const {
    if (Alignment labelled = by_labels(); !labelled.steps.empty()) return labelled;
    if (exercise_.is_long() && any([](const WrittenStep& line) { return line.step.has_value(); }))
      return by_steps();
    if (is_one_line_an_epoch()) return by_epochs();
    if (!has_working() && !tells_rows() && lines_.size() < steps_.size()) {
      if (lines_.size() == 1 && exercise_.question.ask != Ask::updates)
        return {Layout::final, {steps_.size() - 1}};
      if (lists_updates()) return by_updates();
    }
    const Alignment by_row = by_rows();
    const bool places_all = !by_row.steps.empty() && by_row.steps.back() != nowhere;
    return places_all || by_row.layout == Layout::updates ? by_row : in_order();
  }

  std::size_t count_near_key(const Alignment& alignment) const {
    std::size_t count = 0;
    for (std::size_t line = 0; line < alignment.steps.size(); ++line) {
      const std::size_t step = alignment.steps[line];
      for (std::size_t box = 0; step != nowhere && box < exercise_.boxes.size(); ++box) {
        const std::optional<Decimal>& answer = lines_[line].answers[box];
        if (answer && is_near(*answer, exercise_.key[step][box])) ++count;
      }
    }
    return count;
  }

  /// One row that was copied wrongly does not make it another exercise.
  std::optional<Submission::OtherGiven> other_given(const Alignment& alignment) const {
    std::optional<Submission::OtherGiven> first;
    std::size_t misfits = 0;
    std::set<Answers> rows;
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      const std::size_t step = alignment.steps[line];
      const std::size_t own = steps_[step != nowhere ? step : line % steps_.size()].at.row;
      rows.insert(lines_[line].givens);
      const std::size_t row = row_of(lines_[line], own).value_or(own);
      const std::optional<std::size_t> given =
          misfit(lines_[line], row < exercise_.lesson.data.rows() ? row : own);
      if (given && misfits++ == 0)
        first = {row < exercise_.lesson.data.rows() ? row : own, *given,
                 *lines_[line].givens[*given]};
    }
    // Givens that never come again, over several epochs, are some other column.
    const bool come_again =
        lines_.size() <= 2 * exercise_.lesson.data.rows() || 3 * rows.size() <= 2 * lines_.size();
    return come_again && 3 * misfits > lines_.size() ? first : std::nullopt;
  }

  Submission submission_by(const Alignment& alignment) const {
    Submission submission{.steps = {steps_.size(), Answers(exercise_.boxes.size())},
                          .layout = alignment.layout,
                          .has_column = writing_.has_column};
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      const std::size_t step = alignment.steps[line];
      if (step != nowhere) submission.steps[step] = lines_[line].answers;
      const std::size_t own = steps_[step != nowhere ? step : line % steps_.size()].at.row;
      const auto row =
          submission.lines
              .emplace_back(Submission::Line{row_of(lines_[line], own), lines_[line].answers})
              .row;
      submission.has_other_order |= alignment.layout == Layout::steps && line < steps_.size() &&
                                    row && row != steps_[line].at.row;
    }
    if (std::is_sorted(alignment.steps.rbegin(), alignment.steps.rend()))
      submission.has_other_order = false;  // read from the foot
    for (std::size_t step = 0; writing_.is_z_signed && step < steps_.size(); ++step) {
      std::optional<Decimal>& z = submission.steps[step][0];
      if (z) z = *z * exercise_.lesson.data.classes[steps_[step].at.row];
    }
    submission.lists_sums = writing_.may_list_sums && lists_sums(submission);
    if (exercise_.question.ask >= Ask::final) keep_only_the_end(submission);
    if (alignment.layout == Layout::updates ||
        (alignment.layout == Layout::steps && exercise_.question.ask == Ask::updates))
      tell_updates(alignment, submission);
    return submission;
  }

  bool lists_sums(const Submission& submission) const {
    for (std::size_t step = 0; step < steps_.size(); ++step) {
      const Decimal sum = exercise_.sum(step);
      const Decimal& z = exercise_.key[step][0];
      const std::optional<Decimal>& written = submission.steps[step][0];
      if (written && sum != z) return abs(*written - sum) < abs(*written - z);
    }
    return false;
  }

  void keep_only_the_end(Submission& submission) const {
    Answers last(exercise_.boxes.size());
    for (const WrittenStep& line : lines_) {
      for (std::size_t box = exercise_.first_parameter; box < last.size(); ++box) {
        if (line.answers[box]) last[box] = line.answers[box];
      }
    }
    submission.steps.assign(steps_.size(), Answers(last.size()));
    submission.steps.back() = std::move(last);
    submission.lines.clear();
    submission.layout = Layout::final;
    submission.has_other_order = false;
  }

  /// Fills in the box that says whether a step updates. A list says of all other steps that they do
  /// not.
  void tell_updates(const Alignment& alignment, Submission& submission) const {
    const std::optional<std::size_t> box = exercise_.box_named("row");
    if (!box || lines_.empty() || exercise_.is_long() || exercise_.question.ask >= Ask::final)
      return;
    const std::optional<std::size_t> error = exercise_.box_named("error");
    submission.has_column[*box] = true;
    std::vector<Decimal> weights = exercise_.start;
    for (std::size_t step = 0; alignment.layout == Layout::updates && step < steps_.size(); ++step)
      submission.steps[step][*box] = 0;
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      const std::size_t step = alignment.steps[line];
      if (step == nowhere ||
          (alignment.layout != Layout::updates && !has_any(lines_[line].answers)))
        continue;
      const bool errs = error && lines_[line].answers[*error].value_or(0) != 0;
      submission.steps[step][*box] =
          lines_[line].moves(weights) || errs || alignment.layout == Layout::updates ? 1 : 0;
    }
  }

  Writing writing_;
  std::vector<WrittenStep>& lines_;
  const Exercise& exercise_;
  const std::vector<Step>& steps_;
};

}  // namespace

LinedUp line_up(Writing writing, const Exercise& exercise) {
  return Liner(std::move(writing), exercise).line_up();
}

}  // namespace perceptrace
