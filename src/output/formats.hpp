// The formats in which a run can be written.
#pragma once

#include <span>

#include "figure/plots.hpp"
#include "output/text_writer.hpp"
#include "trace/runner.hpp"

namespace perceptrace {

struct Destination;

struct Format {
  std::string_view name;
  std::string_view extension;
  std::unique_ptr<Sink> (*writer)(const Voice& voice, const View& view, const Destination& to);
};

std::span<const Format> formats();
/// The format of that name, or an Error.
const Format& format_named(std::string_view name);

struct Destination {
  const Format* format;
  Output::Drain drain;
  Colour colour = Colour::off;
  std::optional<View> view;  // where it is not the lesson's own
  FigureStore store;         // for a format that can keep its figures beside it
};

/// Writes to every destination. Those with the same view share one run.
void write_run(const Voice& voice, const std::vector<Destination>& destinations,
               const Progress& progress = {});

}  // namespace perceptrace
