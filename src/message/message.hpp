// Something to say, not yet in any language; and the error that carries it to the user.
#pragma once

#include <concepts>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "number/decimal.hpp"

namespace perceptrace {

/// A value as it stands in a sentence. Numbers get the typographic minus.
std::string shown(const Decimal& number);
inline void append_shown(std::string& text, const Decimal& number) {
  if (number.sign() < 0) text += "−";
  number.append_size_to(text);
}
inline std::string shown(std::string_view text) { return std::string(text); }

/// A catalogue key with its arguments or, with no key, text that is the same in every language.
struct Message {
  std::string key;
  std::vector<Message> arguments;
  std::string text;
};

inline Message as_message(Message ready) { return ready; }
template <class Value>
Message as_message(const Value& value) {
  return {"", {}, shown(value)};
}

template <class... Arguments>
Message message(std::string_view key, const Arguments&... arguments) {
  return {std::string(key), {as_message(arguments)...}, ""};
}

/// Bad input or a failed write. It names the file, the place, what is wrong and what to do.
class Error : public std::exception {
 public:
  explicit Error(Message problem) : problem_(std::move(problem)) {}
  template <class Place>
  Error(const Place& place, const Message& problem)
      : problem_(message("error.at", place, problem)) {}

  const Message& problem() const { return problem_; }
  const char* what() const noexcept override { return problem_.key.c_str(); }

 private:
  Message problem_;
};

/// What to tell the user about any failure.
Message problem_of(const std::exception& failure);

/// "Did you mean …?" where one of the choices is close to the word, and else the choices.
Message suggestion(std::string_view word, const std::vector<std::string>& choices);

}  // namespace perceptrace
