// perceptrace graph FORMULA --at x=1,y=2
#include "cli/commands.hpp"
#include "cli/files.hpp"
#include "cli/ownership.hpp"
#include "cli/terminal.hpp"
#include "figure/diagram.hpp"
#include "format/svg.hpp"
#include "lesson/read_lesson.hpp"
#include "number/literal.hpp"

namespace perceptrace {
namespace {

/// A lesson of one row, which has the values that --at gives.
Json lesson_for_graph(const Options& options) {
  Words names;
  Json row = Json::list();
  for (const std::string& pair :
       split(replaced(replaced(joined(options.at, ","), "，", ","), ";", ","), ",")) {
    if (trimmed(pair).empty()) continue;
    const Words sides = split(pair, "=");
    const Literal value = read_literal(replaced(trimmed(sides.back()), "−", "-"));
    if (sides.size() != 2 || trimmed(sides[0]).empty() || !value)
      throw Error("--at", message("graph.at_form", shortened(pair)));
    if (has(names, trimmed(sides[0])))
      throw Error("--at", message("field.repeated_name", shortened(trimmed(sides[0]))));
    names.emplace_back(trimmed(sides[0]));
    row.items.push_back(Json::number(value.value));
  }
  if (names.empty()) throw Error("--at", message("graph.at_form", ""));
  const Json model =
      Json::object().set("name", Json::string("graph")).set("kind", Json::string("graph"));
  return Json::object()
      .set("format", Json::number(current_format))
      .set("title", Json::string(shortened(replaced(options.formula, "\n", "; "), 90)))
      .set("inputs", Json::strings(names))
      .set("data", Json::object().set("rows", Json::list({row})))
      .set("models", Json::list({model}));
}

}  // namespace

Status graph_command(const Options& options) {
  std::vector<Setting> settings = options.changes.settings();
  settings.insert(settings.begin(), {"formula", Json::string(options.formula), "graph"});
  const Lesson lesson = read_lesson({lesson_for_graph(options), "--at", {}}, settings);
  const auto picture = [&] { return svg_file(diagram(Voice(lesson, options.say), 0, {})); };

  Files files;
  Options others = options;
  others.outputs.clear();
  for (const std::string& file : options.outputs) {
    if (folded(fs::path(file).extension().string()) != ".svg" && options.format != "svg") {
      others.outputs.push_back(file);
      continue;
    }
    if (!options.force && !may_replace(file, Product::figure))
      throw Error(file, message("file.in_the_way"));
    files.write(file, sealed(picture()));
  }
  if (options.outputs.empty() && options.format == "svg") {
    print(picture());
  } else if (options.outputs.empty() || !others.outputs.empty()) {
    write_outputs(others, lesson, files);
  }
  files.commit();
  return Status::done;
}

}  // namespace perceptrace
