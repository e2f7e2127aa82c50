#include "tell/ending.hpp"

#include <algorithm>

#include "message/text.hpp"
#include "tell/afterword.hpp"
#include "tell/answer_table.hpp"
#include "tell/comparisons.hpp"
#include "tell/layer_tables.hpp"
#include "tell/left_out.hpp"
#include "tell/proof_text.hpp"
#include "tell/story.hpp"
#include "tell/test_report.hpp"
#include "trace/scoring.hpp"

namespace perceptrace {
namespace {

using Lines = std::vector<Definitions::Line>;

/// Its answers are all right, so what it lacks is an epoch in which nothing is left to correct.
std::string why_not_done(const Voice& voice, const Result& result) {
  const std::optional<std::int64_t> epoch = result.verdict->converges_in;
  const std::string so_far =
      voice.say(epoch == result.epochs + 1 ? "verdict.unconfirmed" : "verdict.unfinished");
  return epoch ? voice.say("term.sentences", so_far, voice.say("verdict.would_converge", *epoch))
               : so_far;
}

std::string why(const Voice& voice, const Result& result, const Proof& proof) {
  const Language& say = voice.say;
  const Model& model = voice.lesson.models[result.model];
  const Verdict& verdict = *result.verdict;
  if (verdict.cause == Cause::not_separable)
    return say(voice.tells(Part::proof) ? "verdict.no_line" : "verdict.no_line_unproved");
  if (verdict.cause == Cause::needs_more_epochs && result.wrong_rows.empty())
    return why_not_done(voice, result);

  const std::string offset_name = voice.offset_name(model.wording);
  const Decimal held = offset(line_of(model.start), model.wording);
  std::string cause;
  if (verdict.cause == Cause::needs_more_epochs) {
    cause = verdict.converges_in  ? say("verdict.converges_in", *verdict.converges_in)
            : verdict.is_promised ? say("verdict.more_epochs")
                                  : say("verdict.on_its_way", offset_name);
  } else if (verdict.cause == Cause::bias_cannot_learn) {
    cause = say(verdict.no_line_with_bias ? "verdict.bias_blocks" : "verdict.bias_held",
                offset_name, held);
  } else if (verdict.cause == Cause::needs_a_tie) {
    cause = say("verdict.needs_a_tie", offset_name, held);
  } else {
    cause = say(verdict.cause == Cause::rate_decayed ? "verdict.rate_decayed" : "verdict.rounding");
  }
  const std::string line = voice.boundary(std::get<Separation>(proof).line, model.wording);
  return say("term.sentences", say("verdict.line_exists", line), cause);
}

Lines boundary(const Voice& voice, const Model& model, const Line& line) {
  const Language& say = voice.say;
  if (line.is_flat()) return {{say("label.boundary"), say("ending.no_boundary")}};
  const std::string equation = voice.boundary(line, model.wording);
  Lines lines = {
      {say("label.boundary"), model.has_veto ? say("ending.unless_vetoed", equation) : equation}};
  constexpr std::size_t most_listed = 100;
  if (line.weights.size() > Voice::many)
    lines.push_back({say("label.weights"), voice.named(line.weights, most_listed)});
  return lines;
}

/// Whether a network stopped with a loss that dwarfs any which its rows could explain.
bool is_blowing_up(const Lesson& lesson, const Result& result) {
  if (result.stop != Stop::limit || result.loss.value_or(0) < 1e9) return false;
  double size = 0;
  for (const Matrix* cells : {&lesson.data.x, &lesson.data.targets}) {
    for (const double cell : cells->estimates()) size += cell * cell;
  }
  return *result.loss > 1e9 * size;
}

Lines describe(const Voice& voice, const Result& result, const Outcome& outcome) {
  const Language& say = voice.say;
  const Model& model = voice.lesson.models[result.model];
  Lines lines = {{"", how_it_stopped(voice, result)}};
  if (result.verdict) lines.push_back({say("label.why"), why(voice, result, *outcome.proof)});
  if (result.mean || (result.last && *result.last != result.parameters))
    lines.push_back(
        {say(result.mean ? "label.mean" : "label.pocket"), what_it_keeps(voice, result)});
  if (model.is_line() && voice.tells(Part::boundary)) {
    const Lines more = boundary(voice, model, line_of(result.parameters));
    lines.insert(lines.end(), more.begin(), more.end());
  }
  if (result.stop == Stop::diverged) lines.push_back({say("label.why"), say("verdict.diverged")});
  if (is_blowing_up(voice.lesson, result))
    lines.push_back({say("label.why"),
                     say("term.sentences", say("verdict.blowing_up"), say("verdict.diverged"))});
  return lines;
}

Lines accuracy(const Voice& voice, const Result& result) {
  const Language& say = voice.say;
  const std::size_t rows = voice.lesson.data.rows();
  const std::size_t right = rows - result.wrong_rows.size();
  Lines lines;
  lines.push_back(
      {say("label.accuracy"), say("ending.accuracy", right, rows, percent(right, rows))});
  if (right < rows && !voice.lesson.visits_every_row())
    lines.push_back({"", say("ending.unvisited")});
  if (rows > listed_rows && right < rows) {
    Cells wrong;
    for (const std::size_t row : result.wrong_rows)
      wrong.push_back(shown(voice.lesson.data.number_of(row)));
    lines.push_back({"✗", say("ending.wrong_rows", wrong.size(), say.list(wrong))});
    if (voice.lesson.data.table) lines.push_back({"", lines_of(voice, result.wrong_rows, 12)});
  }
  return lines;
}

/// Where there are too many rows to list each answer, and no held-out rows to report it with.
Lines typical_error(const Voice& voice, const Result& result) {
  const Lesson& lesson = voice.lesson;
  if (lesson.data.rows() <= listed_rows || lesson.test) return {};
  const Score score = score_of(lesson, lesson.models[result.model], kept_by(result), lesson.data);
  return {{"", voice.say("ending.error", voice.rounded(score.error))}};
}

Document how_they_did(const Voice& voice, const Outcome& outcome) {
  Document document;
  if (voice.tells(Part::answers) && voice.lesson.data.rows() <= listed_rows)
    document.emplace_back(answer_table(voice, voice.lesson.data, outcome.results));
  if (const auto& test = voice.lesson.test;
      test && voice.tells(Part::answers) && test->rows() <= listed_rows)
    append(document,
           {Paragraph{voice.say("ending.held_out")}, answer_table(voice, *test, outcome.results)});
  if (!voice.tells(Part::results)) return document;
  Definitions models;
  for (const Result& result : outcome.results) {
    Lines lines = describe(voice, result, outcome);
    const auto add = [&](const Lines& more) {
      lines.insert(lines.end(), more.begin(), more.end());
    };
    if (result.stop != Stop::diverged) {
      add(voice.lesson.data.labelled ? accuracy(voice, result) : typical_error(voice, result));
      if (result.trial) add(test_lines(voice, result));
    }
    models.entries.push_back({voice.model(result.model), lines});
  }
  document.emplace_back(models);
  return document;
}

}  // namespace

std::string what_it_keeps(const Voice& voice, const Result& result) {
  const std::string kept = voice.parameters(voice.lesson.models[result.model], result.parameters);
  return result.mean ? voice.say("ending.mean", result.mean->steps, kept)
                     : voice.say("ending.pocket", kept);
}

std::string how_it_stopped(const Voice& voice, const Result& result) {
  const Language& say = voice.say;
  if (result.stop == Stop::fixed)
    return say(result.wrong_rows.empty() ? "ending.fixed_right" : "ending.fixed");
  if (result.stop == Stop::diverged) return say("ending.diverged", result.epochs);
  if (result.loss) {
    return say(result.stop == Stop::converged ? "ending.goal" : "ending.network_limit",
               result.epochs, voice.rounded(*result.loss));
  }
  const Model& model = voice.lesson.models[result.model];
  const std::string last = result.last && model.has_layers()
                               ? say("term.its_last_weights")
                               : voice.parameters(model, result.last.value_or(result.parameters));
  if (result.stop == Stop::converged && model.margin)
    return say("ending.converged_clear", result.epochs, result.mistakes, last);
  if (result.stop == Stop::cycle)
    return say(result.repeats == result.epochs ? "ending.standstill" : "ending.cycle",
               result.epochs, last, *result.repeats);
  return say("ending." + std::string(name_of(result.stop)), result.epochs, result.mistakes, last);
}

Document ending(const Voice& voice, const Outcome& outcome) {
  const Lesson& lesson = voice.lesson;
  Document document = lesson.outputs.empty() ? Document() : how_they_did(voice, outcome);
  for (const Result& result : outcome.results) {
    append(document, inside(voice, result));
    if (voice.tells(Part::results))
      append(document, lesson.models[result.model].kind->after_run(voice, result));
    if (voice.tells(Part::confusion)) append(document, confusion_matrix(voice, result));
  }
  if (!document.empty()) {
    document.insert(
        document.begin(),
        Heading{voice.say(lesson.outputs.empty() ? "heading.gradients" : "heading.ending")});
  }
  if (outcome.proof && voice.tells(Part::proof) &&
      (lesson.prove || std::holds_alternative<Contradiction>(*outcome.proof))) {
    append(document, explain_proof(voice, *outcome.proof, outcome.results));
  }
  if (!outcome.comparisons.empty() && voice.tells(Part::compared))
    append(document, comparisons(voice, outcome));
  append(document, afterword(voice));
  return document;
}

}  // namespace perceptrace
