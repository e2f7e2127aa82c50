// What the fuzzers share. Any input may be refused with an Error; nothing else may go wrong.
#pragma once

#include <string>

#include "json/json_reader.hpp"
#include "lesson/read_lesson.hpp"
#include "number/double_weights.hpp"
#include "output/formats.hpp"
#include "table/decode.hpp"

namespace perceptrace {

/// Each fuzzer defines this.
void try_input(const std::string& bytes);

inline const Language& english() {
  static const Language say;
  return say;
}

inline OpenTable table_of(const std::string& bytes) {
  return [bytes](const std::string& file, const std::string& encoding) {
    return decode_sheet(bytes, encoding, file);
  };
}

/// Runs a lesson in one format, if it is small enough to leave time for the next input.
inline void run_if_small(const Lesson& lesson, std::size_t format) {
  std::size_t work = 0;
  for (const Model& model : lesson.models)
    work += lesson.data.rows() * (lesson.inputs.size() + model.parameter_count());
  if (work > 2000 || !lesson.compare.empty()) return;
  const Format& chosen = formats()[format % formats().size()];
  write_run(Voice(lesson, english()), {{&chosen, [](std::string_view) {}}});
}

}  // namespace perceptrace

// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers): libFuzzer's entry
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    perceptrace::try_input({data, size});
  } catch (const perceptrace::Error& refusal) {
    perceptrace::english()(refusal.problem());
  } catch (const perceptrace::DoubleOverflow&) {
    return 0;
  }
  return 0;
}
