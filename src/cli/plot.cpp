// perceptrace plot LESSON -o DIR
#include "cli/figure_folder.hpp"
#include "cli/open_lesson.hpp"
#include "cli/terminal.hpp"
#include "figure/plots.hpp"
#include "trace/runner.hpp"

namespace perceptrace {

Status plot_command(const Options& options) {
  constexpr std::int64_t most_slides = 2000;
  Files files;
  const Lesson lesson = open_lesson(options, files);
  const Voice voice(lesson, options.say);
  View view = stepping_view(options, lesson);
  if (!options.steps) view.detail = Detail::summary;

  require_fit(lesson, view, std::min(most_slides, recording_capacity(lesson)),
              message("frame.slides"));
  Recording recording(voice);
  run(lesson, view, recording);

  FigureFolder folder(options.folder, files);
  std::set<Picture> drawn;
  for (const Plot& plot : plots(voice, recording.outcome(), Selection::all)) {
    folder.write(plot.name, plot.drawing);
    drawn.insert(plot.picture);
  }
  const RowsFigure figure(voice);
  const std::vector<Frame>& frames = recording.frames();
  const std::size_t digits = frames.size() > 1000 ? 4 : 3;
  for (std::size_t index = 1; options.steps && index < frames.size(); ++index) {
    const std::string number = std::to_string(index);
    folder.write("step-" + std::string(digits - number.size(), '0') + number,
                 slide(voice, figure, frames[index]));
  }
  folder.clear_the_rest();
  files.commit();
  tell(options.say("figure.written", folder.count(), options.folder));
  for (const Illustration& wish : lesson.guide.figures.value_or(std::vector<Illustration>())) {
    const std::string& name = picture_names()[static_cast<std::size_t>(wish.picture)];
    if (drawn.insert(wish.picture).second)
      tell(options.say("figure.not_drawn", name, options.say("needs." + replaced(name, "-", "_"))));
  }
  tell_left_out(lesson, options.say);
  return Status::done;
}

}  // namespace perceptrace
