#include "output/page.hpp"

#include <unordered_map>

#include "figure/curves.hpp"
#include "figure/diagram.hpp"
#include "figure/plots.hpp"
#include "format/html_layout.hpp"
#include "format/svg.hpp"
#include "message/embedded.hpp"
#include "message/text.hpp"
#include "tell/ending.hpp"
#include "tell/quiz.hpp"
#include "tell/story.hpp"

namespace perceptrace {
namespace {

std::string notes_markup(const Notes& notes) {
  constexpr std::array tones = {"plain", "right", "wrong"};
  std::string text;
  for (const Note& note : notes) {
    text += "<span class='label'>" + escape_markup(note.label) + "</span><span><code>" +
            escape_markup(padded(note.subject, note.subject_width) + note.text) + "</code>";
    if (!note.remark.empty()) {
      text += std::string(" <em class='") + tones.at(static_cast<std::size_t>(note.tone)) + "'>" +
              escape_markup(note.remark) + "</em>";
    }
    text += "</span>";
  }
  return text;
}

/// Frames repeat most of their markup, so each piece is stored once and named by its number.
class Pieces {
 public:
  /// A JSON list of the numbers of the pieces that make it up.
  std::string of(const std::string& markup) { return "[" + number(markup) + "]"; }
  std::string of(const Drawing& drawing) {
    std::string list = "[" + number(svg_opening(drawing));
    for (const Drawing::Placed& placed : drawing.overlays) {
      const bool is_shared = placed.overlay.use_count() > 1;
      std::string unshared;
      std::string& known = is_shared ? shared_[placed.overlay] : unshared;
      if (known.empty()) known = number(svg_overlay(placed));
      list += "," + known;
    }
    return list + "," + number("</svg>") + "]";
  }
  std::string json() const { return "[" + joined(quoted_, ",\n") + "]"; }

 private:
  std::string number(const std::string& markup) {
    const auto [entry, is_new] = numbers_.emplace(markup, quoted_.size());
    if (is_new) quoted_.push_back(json_string(markup));
    return std::to_string(entry->second);
  }

  std::unordered_map<std::string, std::size_t> numbers_;
  std::unordered_map<std::shared_ptr<const Overlay>, std::string> shared_;
  Cells quoted_;
};

class Film {
 public:
  Film(const Voice& voice, const Outcome& outcome, const RowsFigure& figure)
      : voice_(voice), results_(outcome.results), figure_(figure) {
    const Curves all = curves(voice, results_);
    charts_ = all.learning;
    for (const auto& [model, chart] : all.weights) charts_.push_back(chart);
  }

  std::size_t charts() const { return charts_.size(); }

  std::string json(const std::vector<Frame>& frames) {
    Cells lines;
    for (const Frame& frame : frames) {
      std::string line = "{\"epoch\":" + std::to_string(frame.epoch) +
                         ",\"mistake\":" + (frame.mistake ? "true" : "false");
      line += ",\"slots\":" + slots(frame, true);
      if (const auto model = frame.examined(voice_.lesson)) {
        const std::optional<int> answer = quiz_answer(*frame.parts[*model].step, voice_.lesson);
        line += ",\"asking\":" + slots(frame, false) +
                ",\"answer\":" + (answer ? std::to_string(*answer) : "null");
      }
      lines.push_back(line + "}");
    }
    return "{\"frames\":[\n" + joined(lines, ",\n") + "],\n\"pieces\":" + pieces_.json() + "}";
  }

 private:
  /// In the order in which the slots stand in the body.
  std::string slots(const Frame& frame, bool answered) {
    std::string heading;
    for (const std::string& part : frame.heading)
      heading += "<span>" + escape_markup(part) + "</span> ";
    const auto& row_notes = voice_.lesson.notes;
    if (frame.row && row_notes.contains(*frame.row))
      heading += "<em>" + escape_markup(voice_.prose(row_notes.at(*frame.row))) + "</em>";
    const auto examined = frame.examined(voice_.lesson);
    Cells filled = {pieces_.of(heading),
                    pieces_.of(examined ? escape_markup(quiz_question(voice_, *examined)) : "")};
    for (const Result& result : results_) add_card(frame, result.model, answered, filled);
    Document sayings = frame.epoch == 0 ? voice_.paragraphs(voice_.lesson.guide.watch) : Document();
    for (const std::string& saying : answered ? frame.sayings(voice_) : Cells())
      sayings.emplace_back(Paragraph{saying});
    filled.push_back(pieces_.of(html_fragment(sayings)));
    const double row_time = 1.0 / static_cast<double>(voice_.lesson.first_order.size());
    for (const Chart& chart : charts_)
      filled.push_back(pieces_.of(answered ? chart.until(frame.time, Hue::veil)
                                           : chart.until(frame.time - row_time, Hue::paper)));
    return "[" + joined(filled, ",") + "]";
  }

  void add_card(const Frame& frame, std::size_t model, bool answered, Cells& filled) {
    const Frame::Part& part = frame.parts[model];
    const Step* step = part.step ? &*part.step : nullptr;
    Scene scene = scene_of(frame, model);
    if (!answered) scene = {model, part.before.get(), nullptr, scene.row, {}, true};
    filled.push_back(
        pieces_.of(diagram(voice_, model, step != nullptr || !answered ? *part.before : *part.after,
                           step, answered, part.after.get())));
    if (voice_.lesson.models[model].has_weights())
      filled.push_back(pieces_.of(figure_.draw(scene)));

    std::string notes =
        step == nullptr ? "" : notes_markup(answered ? part.notes : quiz_notes(voice_, *step));
    if (answered && !part.epoch_notes.empty()) {
      if (frame.row)
        notes += "<strong>" + escape_markup(voice_.say("epoch.end", frame.epoch)) + "</strong>";
      notes += notes_markup(part.epoch_notes);
    }
    if (notes.empty()) notes = "<p>" + escape_markup(idle_remark(frame, model)) + "</p>";
    filled.push_back(pieces_.of(notes));
  }

  std::string idle_remark(const Frame& frame, std::size_t model) const {
    if (frame.epoch == 0) return voice_.say("page.begin");
    const Result& result = *std::find_if(results_.begin(), results_.end(),
                                         [&](const Result& each) { return each.model == model; });
    const bool is_ending = !frame.row && !frame.ends_epoch;
    if (is_ending && result.last) return what_it_keeps(voice_, result);
    if (is_ending || frame.epoch > result.epochs) return how_it_stopped(voice_, result);
    const bool lags = voice_.lesson.models[model].learns &&
                      frame.parts[model].as_of < frame.epoch &&
                      (!frame.row || voice_.lesson.view.chooses_epochs());
    return lags ? voice_.say("page.as_of", frame.parts[model].as_of) : "";
  }

  const Voice& voice_;
  const std::vector<Result>& results_;
  const RowsFigure& figure_;
  std::vector<Chart> charts_;
  Pieces pieces_;
};

/// A button for each answer that a model can give.
std::string guesses(const Voice& voice) {
  const Lesson& lesson = voice.lesson;
  std::string buttons;
  const auto add = [&](int label, const std::string& text) {
    buttons += "<button type='button' data-guess='" + std::to_string(label) + "'>" +
               escape_markup(text) + "</button>";
  };
  const auto picks_class = [](const Model& model) { return model.picks_class; };
  const auto may_not_decide = [](const Model& model) { return model.at_zero == AtZero::undecided; };
  if (std::all_of(lesson.models.begin(), lesson.models.end(), picks_class)) {
    for (std::size_t number = 0; number < lesson.data.class_count(); ++number)
      add(lesson.data.target_for(number, lesson.labels), voice.answer_with(number));
  } else if (lesson.data.labelled) {
    add(lesson.labels.fire, voice.say("page.fires", lesson.labels.fire));
    add(lesson.labels.rest, voice.say("page.rests", lesson.labels.rest));
    if (std::any_of(lesson.models.begin(), lesson.models.end(), may_not_decide))
      add(0, voice.say("page.undecided"));
  }
  return buttons;
}

std::string controls(const Voice& voice) {
  const auto words = [&](std::string_view key, const auto&... arguments) {
    return escape_markup(voice.say(key, arguments...));
  };
  const auto button = [&](const std::string& id, const char* key, const std::string& shortcut) {
    return "<button type='button' id='" + id + "' title='" + words("page.shortcut", shortcut) +
           "'>" + words(key) + "</button>";
  };
  return "<nav class='controls' aria-label='" + words("page.controls") + "'>" +
         button("reset", "page.reset", "Home") + button("back", "page.back", "←") +
         button("next", "page.next", "→") + button("mistake", "page.mistake", "M") +
         button("epoch", "page.epoch", "E") + "<button type='button' id='play' title='" +
         words("page.shortcut", "P") + "' data-play='" + words("page.play") + "' data-pause='" +
         words("page.pause") + "'></button>" +
         "<input type='range' id='slider' min='0' value='0' aria-label='" + words("page.slider") +
         "'><output id='position'></output>" +
         "<label><input type='checkbox' role='switch' id='predict'> " + words("page.predict") +
         "</label></nav>\n" +
         "<p class='heading' data-slot aria-live='polite'></p>\n<div id='quiz' hidden><span "
         "id='question' data-slot></span><span id='guesses'>" +
         guesses(voice) + "<button type='button' data-guess=''>" + words("page.reveal") +
         "</button></span><strong id='feedback' role='status' data-right='" + words("quiz.right") +
         "' data-wrong='" + words("page.not_so") + "'></strong></div>\n";
}

class PageWriter final : public Recording {
 public:
  PageWriter(const Voice& voice, Output output)
      : Recording(voice), voice_(voice), output_(std::move(output)) {}

  void finish(const Outcome& outcome) override {
    Recording::finish(outcome);
    const Page page = make_page(voice_, *this, RowsFigure(voice_));
    const std::string body = "<main>" + page.body +
                             "</main>\n<script type='application/json' id='film'>" +
                             script_safe(page.film) + "</script>\n<script>\n" +
                             std::string(embedded("src/output/page.js")) + "</script>\n";
    output_.text() =
        html_file(voice_.say.code(), voice_.prose(voice_.lesson.title), body,
                  "<style>\n" + std::string(embedded("src/output/page.css")) + "</style>\n");
    output_.flush();
  }

 private:
  const Voice& voice_;
  Output output_;
};

}  // namespace

std::int64_t page_capacity(const Voice& voice, const View& view) {
  constexpr std::size_t page_bytes = 10'000'000;
  const Lesson& lesson = voice.lesson;
  const RowsFigure figure(voice);
  std::size_t frame_bytes = 1000;
  for (std::size_t index = 0; index < lesson.models.size(); ++index) {
    const Model& model = lesson.models[index];
    if (!view.shows(index)) continue;
    frame_bytes += model.is_smooth || !model.has_weights() ? 16'000
                   : model.learns ? (model.is_line() && !lesson.features ? 3000 : 10'000)
                                  : 1000;
    if (model.learns && !figure.uses_plane(model))
      frame_bytes += 80 * std::min<std::size_t>(lesson.data.rows(), 1000);
  }
  return std::min(static_cast<std::int64_t>(page_bytes / frame_bytes), recording_capacity(lesson));
}

Page make_page(const Voice& voice, const Recording& recording, const RowsFigure& figure) {
  const Outcome& outcome = recording.outcome();
  Film film(voice, outcome, figure);
  const Document opening = story(voice, voice.lesson.view);
  const auto is_heading = [](const Block& block) { return std::holds_alternative<Heading>(block); };
  const auto rest = std::find_if(opening.begin() + 1, opening.end(), is_heading);

  // What to watch for stands under the first step, so that nothing moves when an edit drops it.
  const auto watching = std::ssize(voice.paragraphs(voice.lesson.guide.watch));

  std::string body = "<header>" + html_fragment({opening[0]}) + "<div class='intro'>" +
                     html_fragment({opening.begin() + 1, rest - watching}) +
                     "</div></header>\n<div class='stage'>" + controls(voice) +
                     "<div class='cards'>";
  for (const Result& result : outcome.results) {
    const Model& model = voice.lesson.models[result.model];
    body += std::string("<section class='card") + (model.learns ? " learns" : "") +
            (model.has_weights() ? "" : " graph") + "' aria-label='" +
            escape_markup(voice.model(result.model)) + "'><figure data-slot></figure>";
    if (model.has_weights()) {
      body += std::string("<figure data-slot") +
              (figure.uses_plane(model) ? " class='plane'" : "") + "></figure>";
    }
    body += "<div class='notes' data-slot></div></section>\n";
  }
  body += "</div><aside data-slot></aside><div class='charts'>";
  for (std::size_t i = 0; i < film.charts(); ++i) body += "<figure data-slot></figure>";
  body += "</div></div>\n";
  if (const Document pictures = gallery(voice, plots(voice, outcome, Selection::unusual));
      !pictures.empty())
    body += "<article class='gallery'>" + html_fragment(pictures) + "</article>";
  body += "<div class='reading'><article>" + html_fragment({rest, opening.end()}) +
          "</article><article>" + html_fragment(ending(voice, outcome)) + "</article></div>\n";
  return {body, film.json(recording.frames())};
}

std::unique_ptr<Sink> page_writer(const Voice& voice, const View& view, Output output) {
  require_fit(voice.lesson, view, page_capacity(voice, view), message("frame.page"));
  return std::make_unique<PageWriter>(voice, std::move(output));
}

}  // namespace perceptrace
