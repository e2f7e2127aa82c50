// How a model did on the rows that were held out.
#pragma once

#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

/// Its accuracy or its error there. The result must have a trial.
std::vector<Definitions::Line> test_lines(const Voice& voice, const Result& result);

/// Which class was taken for which, where the rows have classes and some were held out.
Document confusion_matrix(const Voice& voice, const Result& result);

}  // namespace perceptrace
