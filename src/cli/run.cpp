// perceptrace run LESSON
#include <deque>
#include "cli/figure_folder.hpp"
#include "cli/open_lesson.hpp"
#include "cli/terminal.hpp"
#include "message/text.hpp"
#include "output/formats.hpp"
#include "tell/step_table.hpp"

namespace perceptrace {
namespace {

/// --format names the format of a lone output, and of any whose extension says nothing.
const Format& format_of(const fs::path& file, const Options& options) {
  if (options.outputs.size() == 1 && !options.format.empty()) return format_named(options.format);
  Words extensions;
  for (const Format& format : formats()) {
    if (folded(file.extension().string()) == format.extension) return format;
    extensions.emplace_back(format.extension);
  }
  if (!options.format.empty()) return format_named(options.format);
  if (file.parent_path() == "/dev") return format_named("text");
  throw Error(file.string(), message("file.extension", listed(extensions)));
}

/// An author should hear of settings that fail, before a student does. A table is not read again.
void try_exercises(const Lesson& lesson, const Options& options) {
  if (!lesson.changes.empty() || !lesson.guide.course.empty() || lesson.data.table ||
      (lesson.test && lesson.test->table))
    return;
  for (std::size_t i = 0; i < lesson.exercises.size(); ++i) {
    std::vector<Setting> settings;
    for (const Json& setting : lesson.exercises[i].settings.items)
      settings.push_back({setting.key, setting, setting.key});
    const auto names_a_file = [](const Setting& setting) {
      return (setting.key + compact(setting.value)).find("file") != std::string::npos;
    };
    if (settings.empty() || std::any_of(settings.begin(), settings.end(), names_a_file)) continue;
    try {
      read_lesson({lesson.document, options.lesson}, settings);
    } catch (const Error& error) {
      tell(options.say("lesson.exercise_fails", i + 1, options.say(error.problem())));
    }
  }
}

}  // namespace

void write_outputs(const Options& options, const Lesson& lesson, Files& files) {
  const Format& printed = format_named(options.format.empty() ? "text" : options.format);
  ProgressBar bar(options.say, lesson.epochs);

  std::vector<Destination> destinations;
  std::deque<FigureFolder> folders;
  for (const fs::path file : options.outputs) {
    destinations.push_back(
        {&format_of(file, options), files.stream_to(file, Product::run, options.force)});
    if (destinations.back().format->name != "markdown" || file.parent_path() == "/dev") continue;
    const std::string beside = file.stem().string() + "-figures";
    destinations.back().store =
        [beside, &folder = folders.emplace_back(file.parent_path() / beside, files)](
            const std::string& name, const Drawing& drawing) {
          return beside + "/" + folder.write(name, drawing);
        };
  }
  const auto to_screen = [&](std::string_view text) {
    if (output_is_terminal()) bar.erase();
    stream_out(text);
  };
  if (destinations.empty()) destinations.push_back({&printed, to_screen, output_colour()});

  for (Destination& destination : destinations) {
    if (destination.format->name != "csv") continue;
    destination.view = chose_detail(options) ? lesson.view : View();
    destination.view->model = tabled_model(lesson);
    const auto learns = [](const Model& model) { return model.learns; };
    if (!lesson.view.model &&
        std::count_if(lesson.models.begin(), lesson.models.end(), learns) > 1) {
      tell(options.say("handout.one_table", lesson.models[tabled_model(lesson)].name));
    }
  }

  const auto is_for_programs = [](const Destination& destination) {
    return destination.format->name == "json" || destination.format->name == "csv";
  };
  if (std::any_of(destinations.begin(), destinations.end(), is_for_programs))
    tell_left_out(lesson, options.say);

  write_run(Voice(lesson, options.say), destinations, [&](std::int64_t epoch) { bar.show(epoch); });
  for (FigureFolder& folder : folders) folder.clear_the_rest();
}

Status run_command(const Options& options) {
  if (!options.format.empty()) format_named(options.format);  // before any long reading
  Files files;
  const Lesson lesson = open_lesson(options, files);
  write_outputs(options, lesson, files);
  files.commit();
  try_exercises(lesson, options);
  return Status::done;
}

}  // namespace perceptrace
