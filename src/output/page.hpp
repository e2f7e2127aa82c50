// The page that steps through a run. Every word and picture is made here; its script only shows
// them.
#pragma once

#include "figure/rows_figure.hpp"
#include "format/text_layout.hpp"
#include "tell/recording.hpp"
#include "trace/output.hpp"

namespace perceptrace {

struct Page {
  std::string body;  // markup, with empty slots
  std::string film;  // JSON: what fills the slots in each frame
};

/// The most frames that a page of this lesson can hold.
std::int64_t page_capacity(const Voice& voice, const View& view);

Page make_page(const Voice& voice, const Recording& recording, const RowsFigure& figure);

std::unique_ptr<Sink> page_writer(const Voice& voice, const View& view, Output output);

}  // namespace perceptrace
