// What a run opens with: the story, the rows and the conventions in force.
#pragma once

#include "tell/voice.hpp"

namespace perceptrace {

/// Up to this many rows are listed in full.
constexpr std::size_t listed_rows = 20;

Document story(const Voice& voice, const View& view);

// Its parts.
Document data_summary(const Voice& voice);

/// The first rows, with a column for each input that fits and for each output.
Table row_table(const Voice& voice, std::size_t rows);

Table row_table(const Voice& voice, const Dataset& data, std::size_t rows);

}  // namespace perceptrace
