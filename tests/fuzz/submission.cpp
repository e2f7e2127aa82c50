#include "classroom/header.hpp"
#include "classroom/pairing.hpp"
#include "classroom/report.hpp"
#include "harness.hpp"
#include "lesson/course.hpp"

void perceptrace::try_input(const std::string& bytes) {
  static const Exercise exercise(
      read_lesson(built_in_lesson("and").value(), {parse_setting("epochs=2")}));
  const Scheme scheme{cells_named({}, exercise)};
  if (looks_like_json(bytes)) {
    TraceReader trace(bytes_of(bytes), "trace");
    graded(exercise, read_submission(trace, exercise), scheme, english());
    return;
  }
  Sheet sheet = decode_sheet(bytes, "utf-8", "table");
  if (bytes.size() % 8 == 0)
    Pairing(read_roster(sheet, "roster").students).owner(bytes.substr(0, 40));
  graded(exercise, read_submission(std::move(sheet), "table", exercise), scheme, english());
}
