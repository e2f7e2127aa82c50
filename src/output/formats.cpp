#include "output/formats.hpp"

#include <array>

#include "format/latex_layout.hpp"
#include "format/markdown_layout.hpp"
#include "output/handout.hpp"
#include "output/page.hpp"
#include "trace/json_writer.hpp"

namespace perceptrace {
namespace {

std::unique_ptr<Sink> text(const Voice& voice, const View& view, const Destination& to) {
  return text_writer(voice, view, to.colour, Output(to.drain));
}

std::unique_ptr<Sink> json(const Voice& voice, const View& /*view*/, const Destination& to) {
  return json_writer(voice.lesson, Output(to.drain));
}

std::unique_ptr<Sink> csv(const Voice& voice, const View& view, const Destination& to) {
  return table_writer(voice, view, Output(to.drain));
}

std::unique_ptr<Sink> markdown(const Voice& voice, const View& view, const Destination& to) {
  return handout_writer(voice, view, as_markdown, to.store, Output(to.drain));
}

std::unique_ptr<Sink> latex(const Voice& voice, const View& view, const Destination& to) {
  return handout_writer(voice, view, as_latex, {}, Output(to.drain));
}

std::unique_ptr<Sink> html(const Voice& voice, const View& view, const Destination& to) {
  return page_writer(voice, view, Output(to.drain));
}

constexpr std::array all_formats = {
    Format{"text", ".txt", text},   Format{"json", ".json", json},
    Format{"csv", ".csv", csv},     Format{"markdown", ".md", markdown},
    Format{"latex", ".tex", latex}, Format{"html", ".html", html},
};

}  // namespace

std::span<const Format> formats() { return all_formats; }

const Format& format_named(std::string_view name) {
  Cells names;
  for (const Format& format : all_formats) {
    if (format.name == name) return format;
    names.emplace_back(format.name);
  }
  throw Error("--format", message("field.unknown_choice", name, suggestion(name, names)));
}

void write_run(const Voice& voice, const std::vector<Destination>& destinations,
               const Progress& progress) {
  std::vector<std::pair<View, Tee>> runs;
  for (const Destination& destination : destinations) {
    const View view = destination.view.value_or(voice.lesson.view);
    auto shared = std::find_if(runs.begin(), runs.end(),
                               [&](const auto& each) { return each.first == view; });
    if (shared == runs.end()) shared = runs.emplace(runs.end(), view, Tee());
    shared->second.sinks.push_back(destination.format->writer(voice, view, destination));
  }
  for (auto& [view, tee] : runs) run(voice.lesson, view, tee, progress);
}

}  // namespace perceptrace
