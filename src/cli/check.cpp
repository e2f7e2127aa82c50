// perceptrace check [NAME...]
#include <algorithm>

#include "cli/open_lesson.hpp"
#include "cli/terminal.hpp"
#include "message/text.hpp"
#include "output/formats.hpp"
#include "trace/compare.hpp"
#include "trace/compare_text.hpp"

namespace perceptrace {
namespace {

/// The files in a folder that have one of these extensions, in order.
std::set<fs::path> files_in(const fs::path& folder, const Words& extensions) {
  std::set<fs::path> found;
  if (!fs::is_directory(folder)) return found;
  for (const fs::path& path : fs::directory_iterator(folder)) {
    const std::string name = path.filename().string();
    const bool is_other = name.starts_with('.') || name.ends_with(".schema.json");
    if (!is_other && has(extensions, path.extension().string())) found.insert(path);
  }
  return found;
}

Words chosen_lessons(const Options& options) {
  Words all;
  for (const fs::path& path : files_in(options.lessons_folder, {".json"}))
    all.push_back(path.stem().string());
  if (all.empty()) throw Error(options.lessons_folder, message("check.no_lessons"));
  for (const std::string& name : options.names) {
    if (std::find(all.begin(), all.end(), name) == all.end()) {
      throw Error(options.lessons_folder, message("lesson.unknown", name, suggestion(name, all)));
    }
  }
  if (!options.names.empty()) {
    std::erase_if(all, [&](const std::string& name) {
      return std::count(options.names.begin(), options.names.end(), name) == 0;
    });
  }
  return all;
}

void write_traces(const Voice& voice, Output::Drain json, Output::Drain text) {
  write_run(voice,
            {{&format_named("json"), std::move(json)}, {&format_named("text"), std::move(text)}});
}

Output::Drain golden_file(const std::string& file, Files& files) {
  Output::Drain drain = files.stream_to(file);
  if (!may_replace(file, Product::run)) throw Error(file, message("file.in_the_way"));
  return drain;
}

/// --lang is the language of the report. The golden text may have been written in any.
bool matches_in_another_language(const Voice& voice, const std::string& golden, Files& files) {
  const std::vector<std::string> codes = Language::codes();
  return std::any_of(codes.begin(), codes.end(), [&](const std::string& code) {
    if (code == voice.say.code()) return false;
    const Scratch text;
    write_run(Voice(voice.lesson, Language(code)), {{&format_named("text"), text.drain()}});
    return !compare_text(files.open(golden), text.source());
  });
}

/// What is wrong with a lesson's golden files, if anything.
std::string check_lesson(const Voice& voice, const std::string& golden, Files& files) {
  const Language& say = voice.say;
  const Scratch json;
  const Scratch text;
  write_traces(voice, json.drain(), text.drain());

  std::string report;
  const auto check = [&](const std::string& file, const auto& compare) {
    const std::string problem = fs::exists(file) ? compare(file) : say("check.missing") + "\n";
    if (!problem.empty()) report += printable(file) + ": " + problem;
  };
  check(golden + ".json", [&](const std::string& file) {
    TraceReader expected(files.open(file), file);
    TraceReader actual(json.source(), file);
    const auto difference = compare_traces(expected, actual);
    return difference ? describe(*difference, say) : "";
  });
  check(golden + ".txt", [&](const std::string& file) {
    const auto difference = compare_text(files.open(file), text.source());
    if (!difference || matches_in_another_language(voice, file, files)) return std::string();
    const bool numbers_agree = report.empty();
    return (numbers_agree ? say("check.wording") + "\n" : "") + describe(*difference, say);
  });
  return report;
}

std::size_t report_orphans(const Options& options) {
  std::size_t orphans = 0;
  for (const fs::path& golden : files_in(options.traces_folder, {".json", ".txt"})) {
    if (fs::exists(fs::path(options.lessons_folder) / (golden.stem().string() + ".json"))) continue;
    if (!may_replace(golden, Product::run)) continue;  // It is somebody's work, and no golden file.
    print(printable(golden.string() + ": " + options.say("check.orphan")) + "\n");
    ++orphans;
  }
  return orphans;
}

}  // namespace

Status check_command(const Options& options) {
  const Language& say = options.say;
  const Words names = chosen_lessons(options);
  Files files;
  std::size_t failed = 0;
  for (const std::string& name : names) {
    const Lesson lesson =
        open_lesson_file(fs::path(options.lessons_folder) / (name + ".json"), files);
    const Voice voice(lesson, say);
    const std::string golden = (fs::path(options.traces_folder) / name).string();
    if (options.update) {
      files.make_folder(options.traces_folder);
      Output::Drain json = golden_file(golden + ".json", files);
      write_traces(voice, std::move(json), golden_file(golden + ".txt", files));
      files.close_outputs();
      continue;
    }
    const std::string report = check_lesson(voice, golden, files);
    print((report.empty() ? "✓ " : "✗ ") + printable(name) + "\n" + report);
    failed += report.empty() ? 0 : 1;
  }
  files.commit();

  const std::size_t orphans = options.names.empty() ? report_orphans(options) : 0;
  print((options.update ? say("check.updated", names.size(), printable(options.traces_folder))
         : failed > 0   ? say("check.failed", failed, names.size())
                        : say("check.passed", names.size())) +
        "\n");
  return failed + orphans > 0 ? Status::different : Status::done;
}

}  // namespace perceptrace
