// The engine's side of the playground. It keeps nothing: each request carries the whole state.
#pragma once

#include <string>
#include <string_view>

namespace perceptrace {

/// Takes a request and gives a reply, both in JSON. src/web/playground.js has their types.
std::string answer_request(std::string_view request);

}  // namespace perceptrace
