// perceptrace plot LESSON -o DIR
#include "cli/open_lesson.hpp"
#include "cli/terminal.hpp"
#include "render/plots.hpp"
#include "render/svg.hpp"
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

  Files::make_folder(options.folder);
  std::size_t written = 0;
  const auto write = [&](const std::string& name, const Drawing& drawing) {
    files.write(fs::path(options.folder) / (name + ".svg"), svg_file(drawing));
    ++written;
  };
  for (const auto& [name, drawing] : plots(voice, recording.outcome().results))
    write(name, drawing);
  const RowsFigure figure(voice);
  const std::vector<Frame>& frames = recording.frames();
  const std::size_t digits = frames.size() > 1000 ? 4 : 3;
  for (std::size_t index = 1; options.steps && index < frames.size(); ++index) {
    const std::string number = std::to_string(index);
    write("step-" + std::string(digits - number.size(), '0') + number,
          slide(voice, figure, frames[index]));
  }
  files.commit();
  tell(options.say("figure.written", written, options.folder));
  return Status::done;
}

}  // namespace perceptrace
