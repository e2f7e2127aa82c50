// Compares two traces by value, event by event.
#pragma once

#include "message/language.hpp"
#include "trace/trace_reader.hpp"

namespace perceptrace {

struct Difference {
  Json event;        // the expected one or, where that trace has ended, the actual one
  std::string path;  // down to the value: z, weights[1], updates[2].new
  Json expected;     // null where it is absent
  Json actual;
  std::size_t following = 0;  // later events that differ too
};

/// Fields that only `actual` has make no difference. With no tolerance given, a network's numbers
/// may differ by 1e-9 and no others may differ at all.
std::optional<Difference> compare_traces(TraceReader& expected, TraceReader& actual,
                                         const std::optional<Decimal>& tolerance = {});

/// Where the traces first part, in the lesson's terms, and how many differences follow.
std::string describe(const Difference& difference, const Language& say);
/// What `diff --format json` prints.
Json difference_json(const std::optional<Difference>& difference);

}  // namespace perceptrace
