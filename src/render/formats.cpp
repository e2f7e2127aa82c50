#include "render/formats.hpp"

#include <array>

#include "trace/json_writer.hpp"

namespace perceptrace {
namespace {

std::unique_ptr<Sink> json(const Voice& voice, const View& /*view*/, Colour /*colour*/,
                           Output output) {
  return json_writer(voice.lesson, std::move(output));
}

constexpr std::array all_formats = {Format{"text", ".txt", text_writer},
                                    Format{"json", ".json", json}};

struct Tee final : Sink {
  std::vector<std::unique_ptr<Sink>> sinks;

  void step(const Step& step) override {
    for (const auto& sink : sinks) sink->step(step);
  }
  void epoch(const EpochEnd& end) override {
    for (const auto& sink : sinks) sink->epoch(end);
  }
  void finish(const Outcome& outcome) override {
    for (const auto& sink : sinks) sink->finish(outcome);
  }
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
  const View& view = voice.lesson.view;
  Tee tee;
  for (const auto& [format, drain, colour] : destinations) {
    tee.sinks.push_back(format->writer(voice, view, colour, Output(drain)));
  }
  run(voice.lesson, view, tee, progress);
}

}  // namespace perceptrace
