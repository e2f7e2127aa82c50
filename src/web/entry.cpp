// The function that the browser calls, and the one that it supplies.
#include <cstdlib>
#include <memory>

#include "message/text.hpp"
#include "web/playground.hpp"

/// In bridge.js. Returns memory from malloc.
extern "C" char* normalize_in_browser(const char* text, std::size_t size);

std::string perceptrace::normal_form_c(std::string_view text) {
  const std::unique_ptr<char, void (*)(void*)> reply(normalize_in_browser(text.data(), text.size()),
                                                     std::free);
  return reply.get();
}

/// The reply is valid until the next call.
extern "C" const char* answer(const char* request) {
  static std::string reply;
  reply = perceptrace::answer_request(request);
  return reply.c_str();
}
