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
  Words excuses;
  for (const Plot& plot : plots(voice, recording.outcome(), Selection::all)) {
    if (plot.drawing) folder.write(plot.name, *plot.drawing);
    if (!plot.drawing) excuses.push_back(plot.caption);
  }
  const RowsFigure figure(voice);
  const std::vector<Frame>& frames = recording.frames();
  const std::size_t digits = frames.size() > 1000 ? 4 : 3;
  for (std::size_t index = 1; options.steps && index < frames.size(); ++index) {
    const std::string number = std::to_string(index);
    folder.write("step-" + std::string(digits - number.size(), '0') + number,
                 slide(voice, figure, frames[index]));
  }
  // Whoever names the pictures may be gathering them one at a time.
  if (!options.changes["figures"]) folder.clear_the_rest();
  files.commit();
  tell(options.say("figure.written", folder.count(), options.folder));
  for (const std::string& excuse : excuses) tell(excuse);
  tell_left_out(lesson, options.say);
  return Status::done;
}

}  // namespace perceptrace
