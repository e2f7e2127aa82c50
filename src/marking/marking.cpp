#include "marking/marking.hpp"

#include <algorithm>
#include <span>

#include "marking/diagnosis.hpp"

namespace perceptrace {
namespace {

using Gravity = Misconception::Gravity;

/// The lines of the table that call for one skill.
struct LineCount {
  double lost = 0;
  double new_in_key = 0;
  double new_and_right = 0;
};

class Marker {
 public:
  Marker(const Exercise& exercise, const Submission& submission, const Scheme& scheme)
      : exercise_(exercise),
        submission_(submission),
        scheme_(scheme),
        agrees_(exercise, submission, scheme.least_places),
        judged_(*follow(exercise, submission, agrees_)),
        diagnosis_(diagnose(exercise, submission, agrees_, judged_)) {}

  Marks marks() {
    Marks marks;
    const bool is_a_lone_slip = !diagnosis_ && judged_.faults.size() == 1;
    if (!is_a_lone_slip) charge_unmarked_faults();
    count_boxes(marks);
    const bool has_fault = marks.first_error && marks.first_error->written;
    if (!has_fault && !takes_another_course()) diagnosis_.reset();
    if (has_fault && is_a_lone_slip && exercise_.question.ask != Ask::final &&
        !ends_the_work(judged_.faults[0]))
      marks.findings = {{{"slip"}, judged_.faults[0]}};
    if (diagnosis_) name_causes(marks);

    double earned = 0;
    for (const auto& [skill, weight] : scheme_.shares) {
      const double share = share_of(skill, marks);
      marks.skills.push_back(
          {skill, scheme_.marks_for(weight * share), scheme_.marks_for(weight), share});
      earned += weight * share;
    }
    marks.score = scheme_.marks_for(earned);
    return marks;
  }

 private:
  bool counts(std::size_t step, std::size_t box) const {
    return scheme_.marked[box] &&
           (exercise_.question.ask != Ask::final || step + 1 == exercise_.steps.size());
  }

  /// A fault in a box that is not marked costs the first marked one that it leads astray.
  void charge_unmarked_faults() {
    const std::size_t boxes = exercise_.boxes.size();
    std::size_t next = 0;  // counts boxes through the whole table
    for (const Fault& fault : judged_.faults) {
      if (counts(fault.step, fault.box)) continue;
      for (next = std::max(next, fault.step * boxes + fault.box + 1);
           next < judged_.steps.size() * boxes; ++next) {
        Credit& credit = judged_.steps[next / boxes].credits[next % boxes];
        if (!counts(next / boxes, next % boxes) || credit == Credit::right ||
            credit == Credit::blank)
          continue;
        credit = Credit::wrong;
        break;
      }
    }
  }

  void count_boxes(Marks& marks) const {
    marks.wrong = judged_.faults.size();
    std::optional<Fault> first_blank;
    for (std::size_t step = 0; step < judged_.steps.size(); ++step) {
      for (std::size_t box = 0; box < exercise_.boxes.size(); ++box) {
        const Credit credit = judged_.steps[step].credits[box];
        if (!counts(step, box) || credit == Credit::right) continue;
        const bool is_sum = box == 0 && submission_.lists_sums;
        const Fault fault{step, box, submission_.steps[step][box],
                          is_sum ? exercise_.sum(step) : exercise_.key[step][box]};
        marks.followed += credit == Credit::follows ? 1 : 0;
        if (credit == Credit::wrong && !marks.first_error) marks.first_error = fault;
        // A column or a line that the table has no place for is no error of the student's.
        if (credit != Credit::blank || !submission_.has_column[box] ||
            submission_.is_sparse(exercise_.question.ask))
          continue;
        if (!is_called_for({box}, judged_, step)) continue;
        ++marks.blank;
        if (!first_blank) first_blank = fault;
      }
    }
    if (!marks.first_error) marks.first_error = first_blank;
  }

  void name_causes(Marks& marks) const {
    const std::vector<Fault>& slips = diagnosis_->judged.faults;
    const auto is_no_slip = [&](const Fault& fault) {
      return slips.empty() || fault.step != slips[0].step || fault.box != slips[0].box;
    };
    const auto shown = std::find_if(judged_.faults.begin(), judged_.faults.end(), is_no_slip);
    Finding first;
    if (shown != judged_.faults.end() && !takes_another_course()) first.at = *shown;
    for (const Misconception* wrong : diagnosis_->causes) {
      if (first.causes.empty() || !diagnosis_->together) first.causes.emplace_back(wrong->cause);
    }
    marks.findings = {first};
    if (diagnosis_->together) {
      Finding& second =
          marks.findings.emplace_back(Finding{{std::string(diagnosis_->causes[1]->cause)}});
      const std::optional<Judged> rest =
          follow(exercise_, submission_, agrees_, {diagnosis_->causes[0]});
      if (rest && !rest->faults.empty() && !takes_another_course()) second.at = rest->faults[0];
    }
    if (slips.empty()) return;
    const bool comes_first = !is_no_slip(judged_.faults[0]);
    marks.findings.insert(comes_first ? marks.findings.begin() : marks.findings.end(),
                          {{"slip"}, slips[0]});
  }

  bool takes_another_course() const {
    return diagnosis_ && diagnosis_->causes[0]->course != Misconception::Course::as_set;
  }

  /// Whether the student's own numbers call for work there. Where they have not got so far, the
  /// key's do.
  bool is_called_for(const Scheme::Line& line, const Judged& judged, std::size_t step) const {
    const Followed& own = judged.steps[step];
    const Box& first = exercise_.boxes[line[0]];
    if (!own.is_worked || first.holds <= Box::Holds::choice)
      return Scheme::is_wanted(line, exercise_, step);
    return std::any_of(line.begin(), line.end(),
                       [&](std::size_t box) { return !own.is_idle[box]; });
  }

  std::vector<Scheme::Line> lines_of(Skill skill, std::size_t step) const {
    std::vector<Scheme::Line> lines = scheme_.lines_of(skill, exercise_, step);
    for (Scheme::Line& line : lines)
      std::erase_if(line, [&](std::size_t box) { return is_implied(box, exercise_, submission_); });
    std::erase(lines, Scheme::Line());
    return lines;
  }

  LineCount count_lines(Skill skill, const Judged& judged) const {
    const bool is_list = skill == Skill::decide &&
                         submission_.layout == Submission::Layout::updates &&
                         exercise_.question.ask == Ask::updates;
    bool has_lost_this_line = false;  // of a list, which answers for all the steps since the last
    LineCount count;
    for (std::size_t step = 0; step < judged.steps.size(); ++step) {
      const Followed& own = judged.steps[step];
      for (const Scheme::Line& line : lines_of(skill, step)) {
        const auto any = [&](Credit credit) {
          return std::any_of(line.begin(), line.end(),
                             [&](std::size_t box) { return own.credits[box] == credit; });
        };
        const bool is_called = is_called_for(line, judged, step);
        const bool is_lost = any(Credit::wrong) || (any(Credit::blank) && is_called);
        const bool is_hollow = exercise_.is_long() && any(Credit::follows) && own.is_idle[line[0]];
        count.lost += is_lost && !has_lost_this_line ? 1 : 0;
        count.new_in_key +=
            Scheme::is_wanted(line, exercise_, step) && is_new_in_key_[step] ? 1 : 0;
        has_lost_this_line = is_list && (has_lost_this_line || is_lost);
        count.new_and_right +=
            !is_lost && !has_lost_this_line && is_called && own.is_new && !is_hollow ? 1 : 0;
        if (is_list && submission_.steps[step][line[0]] == Decimal(1)) has_lost_this_line = false;
      }
    }
    return count;
  }

  std::vector<bool> new_steps_of_key() const {
    MetStates met;
    std::vector<bool> is_new;
    std::vector<Decimal> state = exercise_.start;
    for (std::size_t step = 0; step < exercise_.steps.size(); ++step) {
      is_new.push_back(met.is_new(exercise_.steps[step].at.row, state));
      state.assign(
          exercise_.key[step].begin() + static_cast<std::ptrdiff_t>(exercise_.first_parameter),
          exercise_.key[step].end());
    }
    return is_new;
  }

  /// A 0 in a network or a graph, from which only zeros follow, or a list that stops short.
  bool ends_the_work(const Fault& fault) const {
    if (fault.written != Decimal(0)) return false;
    const auto has_weights = [&](const Answers& answers) {
      return has_any(std::span(answers).subspan(exercise_.first_parameter));
    };
    const auto rest = submission_.steps.begin() + static_cast<std::ptrdiff_t>(fault.step);
    return exercise_.is_long() || (exercise_.boxes[fault.box].holds == Box::Holds::updates &&
                                   std::none_of(rest, submission_.steps.end(), has_weights));
  }

  /// A slip or a wrong formula may shorten the work by luck, and nobody loses by that.
  bool may_have_spared_work() const {
    if (judged_.faults.empty() || exercise_.question.ask == Ask::final) return false;
    if (!ever_moves(judged_) && judged_.faults.size() > 1) return true;
    const std::vector<Fault>& faults = diagnosis_ ? diagnosis_->judged.faults : judged_.faults;
    if (std::any_of(faults.begin(), faults.end(),
                    [&](const Fault& fault) { return ends_the_work(fault); }))
      return true;
    if (!diagnosis_)
      return faults.size() > 2 || (faults.size() == 2 && faults[0].step == faults[1].step);
    const auto spares = [](const Misconception* wrong) {
      return wrong->gravity == Gravity::no_work;
    };
    return std::any_of(charged_causes().begin(), charged_causes().end(), spares);
  }

  /// Of several that would each do, the mildest.
  std::span<const Misconception* const> charged_causes() const {
    return std::span(diagnosis_->causes).first(diagnosis_->together ? 2 : 1);
  }

  /// One short number can fit an unusual cause by chance, and so can one y. It gets the doubt's
  /// benefit.
  bool may_be_a_slip() const {
    const Misconception& wrong = *diagnosis_->causes[0];
    if (judged_.faults.size() != 1 || wrong.gravity == Gravity::convention || exercise_.is_long())
      return false;
    return !wrong.is_planted || exercise_.boxes[judged_.faults[0].box].skill == Skill::decide;
  }

  double share_of(Skill skill, Marks& marks) const {
    // Last weights alone show no method, so each is just right or wrong.
    const bool by_cause = diagnosis_ && !may_be_a_slip() && exercise_.question.ask != Ask::final;
    const LineCount lines = count_lines(skill, by_cause ? diagnosis_->judged : judged_);
    const double line =
        1 / std::max(static_cast<double>(scheme_.lines_calling_for(skill, exercise_)), 1.0);
    double share = 1 - lines.lost * line;
    const bool leaves_key = marks.first_error || marks.followed > 0;
    if (leaves_key && may_have_spared_work() && lines.new_in_key > 0 &&
        lines.new_and_right / lines.new_in_key < share) {
      share = lines.new_and_right / lines.new_in_key;
      marks.repeats_work |= skill != Skill::update && exercise_.question.ask == Ask::table;
    }
    for (const Misconception* wrong :
         by_cause ? charged_causes() : std::span<const Misconception* const>()) {
      if (skill_charged_for(*wrong, marks) != skill) continue;
      const double cost = scheme_.cost_of(*wrong);
      // A question with one skill still pays for the lines that the wrong method leaves right.
      const bool is_partial = cost < 1 && wrong->gravity != Gravity::convention;
      share -= std::max(
          cost, is_partial ? count_lines(skill, judged_).lost * line - lines.lost * line : line);
    }
    return std::max(share, 0.0);
  }

  Skill skill_charged_for(const Misconception& wrong, const Marks& marks) const {
    const auto& shares = scheme_.shares;
    const auto is_its_own = [&](const auto& entry) { return entry.first == wrong.skill; };
    if (std::any_of(shares.begin(), shares.end(), is_its_own)) return wrong.skill;
    return marks.first_error ? exercise_.boxes[marks.first_error->box].skill : shares[0].first;
  }

  const Exercise& exercise_;
  const Submission& submission_;
  const Scheme& scheme_;
  Agreement agrees_;
  Judged judged_;
  std::optional<Diagnosis> diagnosis_;
  std::vector<bool> is_new_in_key_ = new_steps_of_key();  // by step
};

}  // namespace

bool is_implied(std::size_t box, const Exercise& exercise, const Submission& submission) {
  if (submission.has_column[box]) return false;
  const Box& own = exercise.boxes[box];
  if (exercise.examined().is_smooth)
    return own.name.ends_with(".gradient") && submission.has_column[exercise.first_parameter];
  const std::optional<std::size_t> other = exercise.box_named(own.name == "y" ? "error" : "y");
  return own.holds == Box::Holds::choice && other && submission.has_column[*other];
}

Words Marks::causes() const {
  Words all;
  for (const Finding& finding : findings)
    all.insert(all.end(), finding.causes.begin(), finding.causes.end());
  return all;
}

Marks mark(const Exercise& exercise, const Submission& submission, const Scheme& scheme) {
  return Marker(exercise, submission, scheme).marks();
}

}  // namespace perceptrace
