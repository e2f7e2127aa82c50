// perceptrace step LESSON
#include "cli/keyboard.hpp"
#include "cli/open_lesson.hpp"
#include "cli/terminal.hpp"
#include "message/text.hpp"
#include "output/text_writer.hpp"
#include "table/cell.hpp"
#include "tell/ending.hpp"
#include "tell/quiz.hpp"
#include "tell/recording.hpp"
#include "tell/story.hpp"
#include "trace/runner.hpp"

namespace perceptrace {
namespace {

/// Numbers as a student types them: "0.1, 0.09 0.09" or "(0,1; 0,09; 0,09)".
std::optional<std::vector<Decimal>> typed_numbers(std::string text, std::size_t count) {
  for (const char* mark : {"(", ")", "[", "]", ";", ", ", "，"}) text = replaced(text, mark, " ");
  for (const char decimal_mark : {'.', ','}) {
    std::vector<Decimal> numbers;
    bool all_numbers = true;
    for (const std::string& word :
         split(decimal_mark == '.' ? replaced(text, ",", " ") : text, " ")) {
      if (word.empty()) continue;
      const Literal literal = read_cell(word, decimal_mark);
      all_numbers &= static_cast<bool>(literal);
      numbers.push_back(literal.value);
    }
    if (all_numbers && numbers.size() == count) return numbers;
  }
  return std::nullopt;
}

class Stepper {
 public:
  Stepper(const Voice& voice, const View& view, const Recording& recording, bool quiz)
      : voice_(voice),
        say_(voice.say),
        view_(view),
        frames_(recording.frames()),
        outcome_(recording.outcome()),
        quiz_(quiz),
        layout_(text_, output_colour(), output_columns()),
        columns_(voice, view),
        asked_(frames_.size()) {}

  void run() {
    layout_.document(story(voice_, view_));
    for (std::size_t at = 1; !quit_; at = move_from(at)) {
      if (at == frames_.size()) {
        layout_.document(ending(voice_, outcome_));
        break;
      }
      show(at);
    }
    if (questions_ > 0) text_ += "\n" + say_("quiz.score", right_, questions_) + "\n";
    flush();
  }

 private:
  void flush() {
    stream_out(text_);
    text_.clear();
  }

  void show(std::size_t at) {
    const Frame& frame = frames_[at];
    text_ += '\n';
    layout_.strong(joined(frame.heading, heading_gap));
    const auto examined = frame.examined(voice_.lesson);
    if (quiz_ && examined && !asked_[at]) examine(*frame.parts[*examined].step);
    asked_[at] = true;
    if (quit_) return;
    for (std::size_t model = 0; model < frame.parts.size(); ++model) {
      layout_.notes(columns_.leads[model], columns_.label_width, frame.parts[model].notes);
    }
    if (frame.ends_epoch && frame.row) layout_.strong(say_("epoch.end", frame.epoch));
    for (std::size_t model = 0; model < frame.parts.size(); ++model)
      layout_.notes(columns_.leads[model], 0, frame.parts[model].epoch_notes);
    for (const std::string& saying : frame.sayings(voice_)) layout_.aside(saying);
  }

  /// Waits for a key that means something. One past the last frame is the ending.
  std::size_t move_from(std::size_t at) {
    if (quit_) return at;
    const bool prompts = keyboard_.is_terminal() && output_is_terminal();
    if (prompts)
      text_ += shortened(say_("stepper.keys", at, frames_.size() - 1), output_columns() - 1);
    flush();
    char key = keyboard_.key();
    while (std::string_view("nbmeq").find(key) == std::string_view::npos) key = keyboard_.key();
    text_ += prompts ? "\r\x1b[K" : "";
    quit_ = key == 'q';
    if (key == 'b') return std::max<std::size_t>(at, 2) - 1;
    const auto is_wanted = [&](const Frame& frame) {
      return key == 'm' ? frame.mistake : key != 'e' || frame.epoch > frames_[at].epoch;
    };
    const auto next = std::find_if(frames_.begin() + static_cast<std::ptrdiff_t>(at) + 1,
                                   frames_.end(), is_wanted);
    text_ += next == frames_.end() && !quit_ ? "\n" : "";
    return static_cast<std::size_t>(next - frames_.begin());
  }

  std::optional<Decimal> class_named(const std::string& typed) const {
    const Lesson& lesson = voice_.lesson;
    for (std::size_t number = 0; number < lesson.data.class_names.size(); ++number) {
      if (folded(trimmed(typed)) == folded(voice_.class_name(number)))
        return lesson.data.target_for(number, lesson.labels);
    }
    return std::nullopt;
  }

  /// Asks until it gets that many numbers. Nothing means that the student passed, or left.
  std::optional<std::vector<Decimal>> ask(const std::string& question, std::size_t count) {
    for (;;) {
      text_ += "  " + question + " ";
      flush();
      const std::optional<std::string> line = keyboard_.line();
      if (!keyboard_.is_terminal()) text_ += printable(line.value_or("")) + "\n";
      quit_ = !line || folded(*line) == "q";
      if (quit_ || line->empty()) return std::nullopt;
      if (auto numbers = typed_numbers(*line, count)) return numbers;
      if (const auto target = class_named(*line); target && count == 1) return std::vector{*target};
      layout_.hanging("  ", say_("quiz.retype", count));
    }
  }

  void mark(const std::optional<std::string>& fault) {
    ++questions_;
    right_ += fault ? 0 : 1;
    layout_.hanging("  ", fault ? "✗ " + *fault : say_("quiz.right"));
  }

  void examine_numbers(const Step& step) {
    for (const Reckoning& asked : quiz_reckonings(voice_, step)) {
      if (quit_) return;
      if (const auto given = ask(asked.question, asked.slots.size()))
        mark(explain_reckoning(voice_, step, asked, *given));
    }
  }

  void examine(const Step& step) {
    const Model& model = voice_.lesson.models[step.at.model];
    const std::optional<int> answer = quiz_answer(step, voice_.lesson);
    layout_.notes(columns_.leads[step.at.model], columns_.label_width, quiz_notes(voice_, step));
    if (!answer) return examine_numbers(step);
    if (const auto y = ask(quiz_question(voice_, step.at.model) + " y =", 1)) {
      mark((*y)[0] == *answer ? std::nullopt : std::optional(explain_answer(voice_, step)));
    }
    const Cells names = quiz_weights(voice_, model);
    if (quit_ || names.empty()) return;
    if (const auto weights = ask(say_("quiz.ask_weights", joined(names, ", ")), names.size()))
      mark(explain_weights(voice_, step, *weights));
  }

  const Voice& voice_;
  const Language& say_;
  const View& view_;
  const std::vector<Frame>& frames_;
  const Outcome& outcome_;
  bool quiz_;
  Keyboard keyboard_;
  std::string text_;
  TextLayout layout_;
  NoteColumns columns_;
  std::vector<bool> asked_;
  int questions_ = 0;
  int right_ = 0;
  bool quit_ = false;
};

}  // namespace

Status step_command(const Options& options) {
  Files files;
  const Lesson lesson = open_lesson(options, files);
  const Voice voice(lesson, options.say);
  const View view = stepping_view(options, lesson);
  require_fit(lesson, view, recording_capacity(lesson), message("frame.stepper"));
  Recording recording(voice);
  run(lesson, view, recording);
  Stepper(voice, view, recording, options.quiz).run();
  return Status::done;
}

}  // namespace perceptrace
