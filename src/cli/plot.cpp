// perceptrace plot LESSON -o DIR
#include "cli/open_lesson.hpp"
#include "cli/terminal.hpp"
#include "figure/plots.hpp"
#include "format/svg.hpp"
#include "trace/runner.hpp"

namespace perceptrace {
namespace {

/// A figure that only some runs have. One that the user has renamed is theirs.
bool is_left_over(const fs::path& path) {
  const std::string name = path.stem().string();
  const bool is_step =
      name.starts_with("step-") && name.find_first_not_of("0123456789", 5) == std::string::npos;
  return (is_step || name == "weights") && path.extension() == ".svg" && is_our_figure(path);
}

}  // namespace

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

  files.make_folder(options.folder);
  std::set<fs::path> written;
  const auto write = [&](const std::string& name, const Drawing& drawing) {
    const fs::path path = fs::path(options.folder) / (name + ".svg");
    if (!may_replace(path, Product::figure)) throw Error(path.string(), message("file.in_the_way"));
    files.write(path, sealed(svg_file(drawing)));
    written.insert(path.filename());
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
  for (const fs::path& path : fs::directory_iterator(options.folder)) {
    if (!written.contains(path.filename()) && is_left_over(path)) files.remove(path);
  }
  files.commit();
  tell(options.say("figure.written", written.size(), options.folder));
  tell_left_out(lesson, options.say);
  return Status::done;
}

}  // namespace perceptrace
