#include "harness.hpp"

void perceptrace::try_input(const std::string& bytes) {
  std::vector<Setting> settings = {parse_setting("epochs=2")};
  if (bytes.size() % 2 == 0) settings.push_back(parse_setting("data.skip_missing=true"));
  if (bytes.size() % 5 == 0) settings.push_back(parse_setting("data.positive=1"));
  if (bytes.size() % 7 == 0) settings.push_back(parse_setting("scale=standard"));
  run_if_small(read_lesson({lesson_for_table("table"), "table", table_of(bytes)}, settings),
               bytes.size() % 3);
}
