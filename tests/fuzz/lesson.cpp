#include <regex>

#include "harness.hpp"

void perceptrace::try_input(const std::string& bytes) {
  // Big counts are within the limits, and only slow.
  static const std::regex big_count(R"("(count|units)\"\s*:\s*([0-9.]{4}|[0-9.]+[eE]))");
  Draft draft{parse_json(bytes, "lesson"), "lesson", table_of("a,b,c\n1,2,x\n3,4,y\n")};
  if (std::regex_search(bytes, big_count)) return;
  // Not as a setting, which would drop the lesson's moments.
  if (draft.document.is(Json::Type::object)) draft.document.set("epochs", Json::number(3));
  run_if_small(read_lesson(draft), bytes.size());
}
