// The commands, and what the command line gives them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lesson/lesson.hpp"
#include "lesson/options.hpp"
#include "message/language.hpp"

namespace perceptrace {

enum class Status { done = 0, different = 1, failed = 2 };

struct Options {
  Language say;
  std::string format;
  std::vector<std::string> outputs;
  bool force = false;

  // Which lesson, and how to change it.
  std::string lesson;
  LessonChanges changes;

  std::string formula;
  std::vector<std::string> at;
  std::string trace;
  std::string table;

  std::vector<std::string> names;
  std::string lessons_folder = "lessons";
  std::string traces_folder = "traces";
  bool update = false;

  std::string expected;
  std::string actual;
  std::optional<std::string> tolerance;

  std::string name;
  std::string folder;
  bool steps = false;
  bool quiz = false;

  // Homework.
  std::string students;
  std::optional<std::size_t> versions;
  std::map<std::string, std::optional<std::string>> question;  // --ask and the like, by name
  std::uint32_t seed = 0;
  std::optional<std::int64_t> epochs;
  std::optional<std::int64_t> updates;
  std::vector<std::string> formats;
  std::optional<std::string> columns;
  std::optional<int> places;
};

Status list_command(const Options& options);
Status run_command(const Options& options);
Status graph_command(const Options& options);
Status check_command(const Options& options);
Status diff_command(const Options& options);
Status new_command(const Options& options);
Status prove_command(const Options& options);
Status predict_command(const Options& options);
Status step_command(const Options& options);
Status plot_command(const Options& options);
Status worksheet_command(const Options& options);
Status grade_command(const Options& options);

class Files;
/// Runs a lesson to the screen or to the files that the options name, which are left to be
/// committed.
void write_outputs(const Options& options, const Lesson& lesson, Files& files);

}  // namespace perceptrace
