#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include "cli/terminal.hpp"
#include "lesson/course.hpp"
#include "message/doubt.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

using Action = Status (*)(const Options&);

/// CLI11 speaks only English, so its two commonest complaints are put in our own words.
Message usage_problem(const CLI::ParseError& error) {
  const std::string text = error.what();
  if (error.get_name() == "RequiredError" && text.ends_with(" is required"))
    return message("error.required", replaced(text, " is required", ""));
  if (error.get_name() == "ExtrasError" && text.find("expected: ") != std::string::npos)
    return message("error.unexpected", split(text, "expected: ")[1]);
  return as_message(text);
}

/// Gives the command again for each way to read its table, ready to be copied.
void offer_readings(const Doubt& doubt, const Words& arguments, const Language& say) {
  std::string command = "    perceptrace";
  for (const std::string& word : arguments) command += " " + for_shell(word);
  tell("perceptrace: " + say(doubt.problem()));
  for (const auto& [meaning, option, value] : doubt.readings) {
    tell("  " + say(message("doubt.command", meaning)));
    tell(command + " --" + option + " " + value);
  }
}

/// A formula that opens with a minus would pass for an option. With the printer's minus it does
/// not.
void shield_minus(std::string& word) {
  if (word.starts_with('-') && !word.starts_with("--") && word != "-h" && word != "-o")
    word.replace(0, 1, "−");
}

/// One command's arguments, each described by a message.
class Command {
 public:
  Command(CLI::App& app, Options& options) : app_(app), options_(options) {}

  template <class Value>
  CLI::Option* add(const std::string& name, Value& value, const char* placeholder,
                   const char* help) {
    return app_.add_option(name, value, options_.say(help))->type_name(placeholder);
  }
  /// An option that may be given many times, with one value each time.
  CLI::Option* repeated(const std::string& name, Words& values, const char* placeholder,
                        const char* help) {
    const auto keep = [&values](const CLI::results_t& given) {
      values = given;
      return true;
    };
    return app_.add_option(name, keep, options_.say(help))->type_name(placeholder)->take_all();
  }
  void flag(const std::string& name, bool& value, const char* help) {
    app_.add_flag(name, value, options_.say(help));
  }

  Command& lesson() {
    add("LESSON", options_.lesson, "", "help.lesson")->required();
    return settings();
  }
  Command& settings() {
    repeated("--set", options_.changes.sets, "KEY=VALUE", "help.set");
    for (const LessonOption& option : lesson_options()) add(option);
    return *this;
  }
  /// For a command that has no lesson: --model, and the options on reading a table.
  Command& model_and_table() {
    for (const LessonOption& option : lesson_options()) {
      if (option.reads_a_table || option.name == "model") add(option);
    }
    return *this;
  }
  Command& format(const Words& choices) {
    add("--format", options_.format, "", "help.format")->check(CLI::IsMember(choices));
    return *this;
  }

 private:
  void add(const LessonOption& option) {
    const std::string name(option.name);
    const auto keep = [&values = options_.changes.values, name](const std::string& value) {
      values[name] = value;
    };
    if (option.placeholder.empty()) {
      app_.add_flag_callback(
          "--" + name, [keep] { keep("true"); }, options_.say(option.help));
    } else {
      app_.add_option_function<std::string>("--" + name, keep, options_.say(option.help))
          ->type_name(std::string(option.placeholder));
    }
  }

  CLI::App& app_;
  Options& options_;
};

class Grammar {
 public:
  explicit Grammar(Options& options)
      : options_(options), app_(options.say("help.about"), "perceptrace") {
    app_.set_version_flag("--version", "perceptrace " PERCEPTRACE_VERSION);
    app_.footer(options.say("help.examples"));
    app_.require_subcommand(1);
    language_option(app_);

    command("list", list_command);

    Command run = command("run", run_command).lesson();
    run.add("--format", options.format, "{text,json,csv,markdown,latex,html}", "help.format");
    run.repeated("-o,--output", options.outputs, "FILE", "help.output");
    run.flag("--force", options.force, "help.overwrite");

    add_graph_command(options);

    Command check = command("check", check_command);
    check.add("NAME", options.names, "", "help.names");
    check.add("--lessons", options.lessons_folder, "DIR", "help.lessons");
    check.add("--traces", options.traces_folder, "DIR", "help.traces");
    check.flag("--update", options.update, "help.update");

    Command diff = command("diff", diff_command).format({"text", "json"});
    diff.add("EXPECTED", options.expected, "", "help.expected")->required();
    diff.add("ACTUAL", options.actual, "", "help.actual")->required();
    diff.add("--tolerance", options.tolerance, "X", "help.tolerance");

    Command fresh = command("new", new_command);
    fresh.add("NAME", options.name, "", "help.name")->required();
    fresh.add("--from", options.lesson, "LESSON", "help.from");
    fresh.settings();

    command("prove", prove_command).lesson().format({"text", "json"});

    Command predict =
        command("predict", predict_command).format({"text", "csv", "json"}).model_and_table();
    predict.add("TRACE", options.trace, "", "help.trace")->required();
    predict.add("TABLE", options.table, "", "help.table")->required();

    command("step", step_command).lesson().flag("--quiz", options.quiz, "help.quiz");

    Command plot = command("plot", plot_command).lesson();
    plot.add("-o,--output", options.folder, "DIR", "help.folder")->required();
    plot.flag("--steps", options.steps, "help.steps");

    add_homework_commands(options);
  }

  Status dispatch(Words arguments) {
    if (arguments.empty() || arguments == Words{"help"}) arguments = {"--help"};
    if (!arguments[0].starts_with('-') && !actions_.contains(arguments[0])) assume_run(arguments);
    if (arguments[0] == "graph" && arguments.size() > 1) shield_minus(arguments[1]);
    try {
      app_.parse(Words(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& request) {
      std::ostringstream text;
      app_.exit(request, text, text);
      print(text.str());
      return Status::done;
    } catch (const CLI::ParseError& error) {
      const auto given = app_.get_subcommands();
      throw Error(message("error.usage", usage_problem(error),
                          given.empty() ? "" : given[0]->get_name() + " "));
    }
    const CLI::App& chosen = *app_.get_subcommands()[0];
    try {
      return actions_.at(chosen.get_name())(options_);
    } catch (const Doubt& doubt) {
      if (chosen.get_option_no_throw("--header") == nullptr) throw;
      offer_readings(doubt, arguments, options_.say);
      return Status::failed;
    }
  }

 private:
  void add_graph_command(Options& options) {
    Command graph = command("graph", graph_command);
    graph.add("FORMULA", options.formula, "", "help.formula")->required();
    graph.repeated("--at", options.at, "NAME=NUMBER,…", "help.at")->required();
    graph.add("--format", options.format, "{text,json,csv,markdown,latex,html,svg}", "help.format");
    graph.repeated("-o,--output", options.outputs, "FILE", "help.output");
    graph.repeated("--set", options.changes.sets, "KEY=VALUE", "help.set");
    graph.flag("--force", options.force, "help.overwrite");
  }

  static void add_question(Command& command, Options& options) {
    command.add("--ask", options.question["ask"], "table|updates|final|design", "help.ask");
    command.add("--symbols", options.question["symbols"], "LIST", "help.symbols");
    command.add("--skills", options.question["skills"], "LIST", "help.skills");
    command.add("--out-of", options.question["out-of"], "N", "help.out_of");
  }

  void add_homework_commands(Options& options) {
    Command sheets = command("worksheet", worksheet_command);
    auto* students = sheets.add("--students", options.students, "N|ROSTER", "help.students");
    sheets.add("--versions", options.versions, "N", "help.versions")
        ->check(CLI::Range(1, 26))
        ->excludes(students);
    sheets.add("-o,--output", options.folder, "DIR", "help.folder")->required();
    sheets.add("--seed", options.seed, "S", "help.seed");
    sheets.add("--epochs", options.epochs, "N", "help.epochs")->check(CLI::Range(1, 200));
    sheets.add("--updates", options.updates, "N", "help.updates")->check(CLI::Range(1, 200));
    sheets.repeated("--format", options.formats, "", "help.sheet_format")
        ->check(CLI::IsMember({"html", "latex", "markdown", "moodle"}));
    sheets.flag("--force", options.force, "help.force");
    add_question(sheets, options);
    sheets.lesson();

    Command grade =
        command("grade", grade_command).lesson().format({"text", "json", "csv", "gradescope"});
    grade.add("SUBMISSION", options.names, "", "help.submissions")->required();
    add_question(grade, options);
    grade.add("--columns", options.columns, "LIST", "help.columns");
    grade.add("--places", options.places, "N", "help.places")->check(CLI::Range(0, 15));
    grade.repeated("-o,--output", options.outputs, "FILE", "help.report")
        ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    grade.flag("--force", options.force, "help.overwrite");
  }

  Command command(const std::string& name, Action action) {
    actions_[name] = action;
    CLI::App& app = *app_.add_subcommand(name, options_.say("command." + name));
    app.footer(options_.say("example." + name));
    language_option(app);
    return {app, options_};
  }

  void language_option(CLI::App& app) {
    const auto choose = [this](const std::string& code) { options_.say = Language(code); };
    app.add_option_function<std::string>("--lang", choose,
                                         options_.say("help.lang", listed(Language::codes())))
        ->type_name("{" + joined(Language::codes(), ",") + "}");
  }

  /// `perceptrace rain` is short for `perceptrace run rain`.
  void assume_run(Words& arguments) const {
    const std::string& word = arguments[0];
    if (word.find_first_of("./") == std::string::npos && !built_in_lesson(word)) {
      Words known;
      for (const auto& [name, action] : actions_) known.push_back(name);
      for (const CourseEntry& entry : course()) known.push_back(entry.name);
      throw Error(message("error.command", shortened(word), suggestion(word, known)));
    }
    arguments.insert(arguments.begin(), "run");
  }

  Options& options_;
  CLI::App app_;
  std::map<std::string, Action> actions_;
};

}  // namespace

Status dispatch(std::vector<std::string> arguments, Options& options) {
  // The help is written as the grammar is built, so it needs its language first.
  const auto lang = std::find(arguments.begin(), arguments.end(), "--lang");
  if (lang != arguments.end() && lang + 1 != arguments.end()) options.say = Language(lang[1]);
  return Grammar(options).dispatch(std::move(arguments));
}

}  // namespace perceptrace
