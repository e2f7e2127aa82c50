// The function that the browser calls, and the one that it supplies.
#include <cstdlib>
#include <memory>

#include "lesson/json_reader.hpp"
#include "web/playground.hpp"

/// In bridge.js. Returns {"rows": [[cell, …], …], "closed": true} in memory from malloc.
extern "C" char* split_cells(const char* text, std::size_t size, int separator);

namespace {

bool split_in_browser(std::string_view text, char separator, perceptrace::Sheet& sheet) {
  const std::unique_ptr<char, void (*)(void*)> reply(
      split_cells(text.data(), text.size(), separator), std::free);
  const perceptrace::Json split = perceptrace::parse_json(reply.get(), "table");
  for (const perceptrace::Json& row : split.find("rows")->items) {
    for (const perceptrace::Json& cell : row.items) sheet.add_cell(cell.text);
    sheet.end_row();
  }
  return split.find("closed")->text == "true";
}

}  // namespace

/// The reply is valid until the next call.
extern "C" const char* answer(const char* request) {
  static std::string reply;
  reply = perceptrace::answer_request(request, split_in_browser);
  return reply.c_str();
}
