#include "marking/feedback.hpp"

#include "exercise/symbols.hpp"
#include "format/text_layout.hpp"
#include "marking/design.hpp"
#include "tell/formula.hpp"
#include "tell/narrator.hpp"

namespace perceptrace {
namespace {

class FeedbackWriter {
 public:
  FeedbackWriter(const Exercise& exercise, const Submission& submission, const Language& say,
                 std::string& text)
      : exercise_(exercise), submission_(submission), say_(say), layout_(text, Colour::off) {}

  void write(const Marks& marks, const Scheme& scheme) {
    if (marks.score == scheme.out_of && !marks.first_error) {
      return tell(say_(marks.followed > 0 ? "grade.all_follow" : "grade.all_right"));
    }
    Words skills;
    for (const Marks::ForSkill& each : marks.skills)
      skills.push_back(
          say_("grade.skill_score", skill_name(each.skill, say_), each.score, each.out_of));
    if (skills.size() > 1) tell(say_("grade.by_skill", joined(skills, say_("graph.remarks"))));
    const bool takes_another_course = !marks.findings.empty() && !marks.findings[0].at;
    if (marks.first_error && !takes_another_course) tell_first_error(*marks.first_error);
    if (!marks.first_error && marks.findings.empty() && marks.score > 0)
      tell(say_("grade.given_right"));
    for (const Finding& finding : marks.findings) tell_finding(finding, marks.first_error);
    if (takes_another_course) return;
    if (marks.followed > 0) tell(say_("grade.followed", marks.followed));
    if (marks.repeats_work) tell(say_(exercise_.is_long() ? "grade.hollow" : "grade.repeats"));
    if (submission_.has_other_order && marks.wrong > 0) tell(say_("grade.other_order"));
    if (marks.blank > 0) tell(say_("grade.blank", marks.blank));
    tell_what_else_was_asked(marks, scheme);
  }

  void tell(const std::string& sentence) { layout_.hanging("  ", sentence); }

 private:
  Decimal on_paper(const Fault& fault, const Decimal& value) const {
    return exercise_.boxes[fault.box].on_paper(value);
  }

  /// What the line says, where it says which row is updated on.
  bool tell_update_fault(const Fault& fault) {
    if (exercise_.boxes[fault.box].holds != Box::Holds::updates) return false;
    const Visit& at = exercise_.steps[fault.step].at;
    tell(say_(fault.written.value_or(0) == 0 ? "grade.missed_update" : "grade.needless_update",
              at.epoch, at.row + 1));
    return true;
  }

  void tell_first_error(const Fault& fault) {
    const std::string where = place_of(exercise_, fault.step, fault.box, say_);
    const Decimal right = exercise_.for_key(fault.box, fault.right);
    if (!tell_update_fault(fault)) {
      tell(fault.written ? say_("grade.first_error", where, on_paper(fault, *fault.written), right)
                         : say_("grade.first_blank", where, right));
    }
    if (exercise_.question.ask != Ask::final) show_working(fault);
  }

  /// A network's whole step would bury the one line that matters.
  void show_working(const Fault& fault) {
    const Voice voice(exercise_.lesson, say_);
    const Model& model = exercise_.examined();
    const Step& step = exercise_.steps[fault.step];
    const Box& box = exercise_.boxes[fault.box];
    if (!exercise_.is_long()) {
      Narrator narrator(voice, {.pace = Pace::stepping, .knows_why = true});
      Notes notes = narrator.notes(step);
      for (std::size_t i = 0; i < notes.size(); ++i)
        notes[i].text = in_symbols(notes[i].text, exercise_.question, say_);
      layout_.notes("    ", width(say_("label.forward")) + 2, notes);
    } else if (!box.is_parameter() || step.moved(model)) {
      Slot slot = box.slot;
      for (const Change& change : model.method().changes) {
        if (model.method().first_parameter() + change.parameter == box.slot) slot = change.after;
      }
      std::string line = printable(exercise_.heading(box)) + " = ";
      PatternFiller(voice, model).append(equation_of(model.method(), slot, ""), step.working, line);
      layout_.hanging("    ", line);
    }
    if (model.in_batches && box.is_parameter() && !exercise_.is_long())
      layout_.hanging("    ", say_("story.batch"));
  }

  void tell_finding(const Finding& finding, const std::optional<Fault>& first_error) {
    const std::optional<Fault>& at = finding.at;
    const bool is_elsewhere =
        at && !(first_error && at->step == first_error->step && at->box == first_error->box);
    if (is_elsewhere && !tell_update_fault(*at)) {
      tell(say_("grade.also_wrong", place_of(exercise_, at->step, at->box, say_),
                on_paper(*at, *at->written), exercise_.for_key(at->box, at->right)));
    }
    if (finding.causes.size() > 1) tell(say_("grade.several"));
    for (const std::string& cause : finding.causes)
      tell(say_("grade.because", cause,
                in_symbols(cause_feedback(cause, say_), exercise_.question, say_)));
  }

  void tell_what_else_was_asked(const Marks& marks, const Scheme& scheme) {
    const Ask ask = exercise_.question.ask;
    const auto has_lost = [&](Skill skill) {
      return std::any_of(marks.skills.begin(), marks.skills.end(),
                         [&](const auto& each) { return each.skill == skill && each.share < 1; });
    };
    Words absent;
    for (std::size_t box = 0; box < exercise_.boxes.size(); ++box) {
      const Box& own = exercise_.boxes[box];
      if (scheme.marked[box] && !submission_.has_column[box] && has_lost(own.skill) &&
          !is_implied(box, exercise_, submission_))
        absent.push_back(exercise_.heading(own));
    }
    if (submission_.is_sparse(ask)) {
      constexpr std::array layouts = {"", "grade.by_updates", "grade.by_epochs", "grade.by_end"};
      tell(say_(ask == Ask::table ? "grade.wants_steps" : "grade.wants_updates",
                say_(layouts.at(static_cast<std::size_t>(submission_.layout))),
                printable(listed(exercise_.asked_headings()))));
    } else if (!absent.empty()) {
      tell(say_("grade.no_column", printable(listed(absent))));
    }
  }

  const Exercise& exercise_;
  const Submission& submission_;
  const Language& say_;
  TextLayout layout_;
};

std::string other_given_sentence(const Exercise& exercise, const Submission::OtherGiven& other,
                                 const Language& say) {
  const Voice voice(exercise.lesson, say);
  const std::size_t inputs = voice.inputs().size();
  return say("grade.other_exercise", other.row + 1,
             other.given < inputs ? voice.inputs()[other.given] : say("term.target"), other.written,
             exercise.given(other.row, other.given));
}

}  // namespace

std::string feedback_of(const Graded& one) {
  return one.unreadable ? as_text({Bullets{{*one.unreadable}}}) : one.feedback;
}

std::string cause_feedback(std::string_view cause, const Language& say) {
  return say("cause." + replaced(cause, "-", "_"));
}

std::string skill_name(Skill skill, const Language& say) {
  return say("skill." + std::string(skill_names.at(static_cast<std::size_t>(skill))));
}

std::string place_of(const Exercise& exercise, std::size_t step, std::size_t box,
                     const Language& say) {
  std::string name = printable(exercise.heading(exercise.boxes[box]));
  const Visit& at = exercise.steps[step].at;
  if (exercise.steps.size() == 1 || exercise.question.ask == Ask::final) return name;
  if (exercise.is_long()) return say("grade.where_long", step + 1, name);
  return say("grade.where", step + 1, at.epoch, at.row + 1, name);
}

Graded graded(const Exercise& exercise, const Submission& submission, const Scheme& scheme,
              const Language& say) {
  Graded one{.max_score = scheme.out_of};
  FeedbackWriter writer(exercise, submission, say, one.feedback);
  if (exercise.question.ask == Ask::design) {
    const DesignVerdict verdict = judge_design(exercise, submission);
    one.marks.score = verdict.is_right ? scheme.out_of : 0;
    writer.tell(say(verdict.why));
  } else if (submission.other_given) {
    one.answers_another = true;
    writer.tell(other_given_sentence(exercise, *submission.other_given, say));
  } else {
    one.marks = mark(exercise, submission, scheme);
    if (one.marks.first_error)
      one.first_column = exercise.heading(exercise.boxes[one.marks.first_error->box]);
    writer.write(one.marks, scheme);
  }
  return one;
}

Graded graded_as_anothers(const std::string& owner, const Scheme& scheme, const Language& say) {
  Graded one{.max_score = scheme.out_of, .answers_another = true, .belongs_to = owner};
  TextLayout(one.feedback, Colour::off).hanging("  ", say("grade.belongs_to", printable(owner)));
  return one;
}

Graded graded_as_any(const std::vector<Exercise>& exercises, std::string_view text,
                     const std::string& file, const MarkingChoices& choices, const Language& say) {
  std::optional<Graded> best;
  std::exception_ptr failure;
  for (const Exercise& exercise : exercises) {
    try {
      Graded one =
          graded(exercise, read_submission(text, file, exercise), Scheme(exercise, choices), say);
      if (exercises.size() > 1)
        TextLayout(one.feedback, Colour::off)
            .hanging("  ", say("grade.as_model", printable(exercise.examined().name)));
      if (!best || one.marks.score > best->marks.score) best = std::move(one);
    } catch (const Error&) {
      if (!failure) failure = std::current_exception();
    }
  }
  if (!best) std::rethrow_exception(failure);
  return std::move(*best);
}

}  // namespace perceptrace
