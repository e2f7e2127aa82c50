// Says which parts of a user's table were not used, and where the rows in use are to be found.
#pragma once

#include "tell/voice.hpp"

namespace perceptrace {

/// A sentence for each kind of thing that was left out.
Words left_out(const LeftOut& left, const Language& say);

/// That, and all else that a user should hear about a lesson's tables.
Words table_remarks(const Lesson& lesson, const Language& say);

/// "In the file, they are on lines 4 and 5." The rows must come from a table.
std::string lines_of(const Voice& voice, const std::vector<std::size_t>& rows,
                     std::size_t most = SIZE_MAX);

/// Where a table's inputs differ so much in size that the largest drowns the others.
Document advice_on_scale(const Voice& voice);

}  // namespace perceptrace
