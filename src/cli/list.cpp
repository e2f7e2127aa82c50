// perceptrace list
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "lesson/course.hpp"
#include "message/text.hpp"

namespace perceptrace {

Status list_command(const Options& options) {
  std::size_t name_width = 0;
  std::size_t part_width = 0;
  for (const auto& [name, part, is_core] : course()) {
    name_width = std::max(name_width, width(name) + 2);
    part_width = std::max(part_width, width(options.say("course." + part)) + 2);
  }
  std::string text;
  std::string last_part;
  for (const auto& [name, part, is_core] : course()) {
    const std::string heading = part != last_part ? options.say("course." + part) : "";
    const Prose title = built_in_title(name);
    text += padded(name, name_width) + padded(heading, part_width) + (is_core ? "★ " : "  ") +
            title.in(options.say.code()) + "\n";
    last_part = part;
  }
  print(text);
  tell(options.say("course.core"));
  return Status::done;
}

}  // namespace perceptrace
