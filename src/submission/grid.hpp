// A printout as headings with lines under them, whichever way it was laid out.
#pragma once

#include "submission/printout.hpp"
#include "submission/vocabulary.hpp"

namespace perceptrace {

struct Grid {
  Words head;
  std::vector<Words> lines;  // Banners and notes are among them.
};

/// Where each line names a quantity. Under "gradient", say, the line for x has x.gradient.
Grid listed_grid(const Printout& printout, const Vocabulary& vocabulary);
/// From statements like "w1 = 0.5".
Grid stated_grid(const Printout& printout, const Vocabulary& vocabulary);

/// Each way in which the printout might be meant: as a table, either way up, or as those above.
std::vector<Grid> grids_of(const Printout& printout, const Vocabulary& vocabulary);

}  // namespace perceptrace
