// Cuts a formula into numbers, names and signs.
#pragma once

#include <string>
#include <vector>

#include "message/message.hpp"

namespace perceptrace {

struct Token {
  enum class Type { number, name, sign, end };

  Type type = Type::end;
  std::string text;    // A sign has its plainest spelling: * for ×, and ; for a line's end.
  std::size_t at = 0;  // in bytes

  bool is(std::string_view sign) const { return type == Type::sign && text == sign; }
};

/// The last is the end. Whatever means nothing in a formula comes out as a sign of its own.
std::vector<Token> tokens_of(std::string_view formula);

/// Says what is wrong, at which column, and marks the spot in the text around it.
Message at_column(std::string_view formula, std::size_t at, const Message& problem);

}  // namespace perceptrace
