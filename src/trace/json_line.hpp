// Appends JSON straight to text. A trace has millions of lines, and no time to build each as a
// tree.
#pragma once

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <string>
#include <string_view>

#include "number/decimal.hpp"
#include "number/snippet.hpp"

namespace perceptrace {

class JsonLine {
 public:
  explicit JsonLine(std::string& text) : out_(text) {}

  /// Appends text that is JSON already.
  [[gnu::always_inline]] JsonLine& raw(std::string_view json) {
    out_.put(json);
    return *this;
  }
  [[gnu::always_inline]] void raw(const Snippet& json) { out_.put(json); }
  /// Nothing is sure to be in the text until this is called.
  void flush(std::string_view more) { out_.flush(more); }
  [[gnu::always_inline]] JsonLine& key(std::string_view name) {
    return raw(",\"").raw(name).raw("\":");
  }
  /// Appends a member, after at least one other.
  template <class Value>
  [[gnu::always_inline]] JsonLine& field(std::string_view name, const Value& given) {
    return key(name).value(given);
  }
  /// The same for a name that needs no escapes.
  JsonLine& word(std::string_view name, std::string_view plain) {
    return key(name).raw("\"").raw(plain).raw("\"");
  }

  [[gnu::always_inline]] JsonLine& value(const Decimal& number) {
    char* const start = out_.room_for(1 + Decimal::brief_length);
    *start = '-';
    const char* end = number.write_size_if_brief(start + (number.sign() < 0 ? 1 : 0));
    if (end == nullptr) return raw(number.str());
    out_.end_at(end);
    return *this;
  }
  /// The shortest digits that read back as the same double, or null where JSON has none.
  JsonLine& value(std::floating_point auto number) {
    if (!std::isfinite(number)) return raw("null");
    std::array<char, 32> digits{};
    const char* end = fmt::format_to(digits.data(), "{}", number == 0 ? 0.0 : number);
    return raw(std::string_view{digits.data(), static_cast<std::size_t>(end - digits.data())});
  }
  /// Appends a list, calling `write` for each index.
  template <class Write>
  JsonLine& list(std::size_t size, const Write& write) {
    raw("[");
    for (std::size_t i = 0; i < size; ++i) {
      if (i > 0) raw(",");
      write(i);
    }
    return raw("]");
  }

 private:
  Gatherer out_;
};

}  // namespace perceptrace
