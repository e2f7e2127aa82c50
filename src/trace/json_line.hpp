// Appends JSON straight to text. A trace has millions of lines, and no time to build each as a
// tree.
#pragma once

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "number/decimal.hpp"

namespace perceptrace {

class JsonLine {
 public:
  explicit JsonLine(std::string& text) : text_(text) {}

  /// Appends text that is JSON already.
  [[gnu::always_inline]] JsonLine& raw(std::string_view json) {
    if (json.size() > room()) return flush(json);
    std::memcpy(pending_.data() + used_, json.data(), json.size());
    used_ += json.size();
    return *this;
  }
  /// A few characters that are written many times. A copy of a fixed size is the quickest.
  struct Snippet {
    explicit Snippet(std::string_view json = "") : size(json.size()) {
      if (size > text.size()) throw std::length_error("snippet");
      json.copy(text.data(), size);
    }
    std::array<char, 32> text{};
    std::size_t size;
  };
  JsonLine& raw(const Snippet& snippet) {
    if (snippet.text.size() > room()) flush();
    std::memcpy(pending_.data() + used_, snippet.text.data(), snippet.text.size());
    used_ += snippet.size;
    return *this;
  }
  /// Nothing is sure to be in the text until this is called.
  JsonLine& flush(std::string_view more = "") {
    text_.append(pending_.data(), std::exchange(used_, 0)).append(more);
    return *this;
  }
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
    if (room() < Decimal::brief_length) flush();
    const char* end = number.write_if_brief(pending_.data() + used_);
    if (end == nullptr) return raw(number.str());
    used_ = static_cast<std::size_t>(end - pending_.data());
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
  std::size_t room() const { return pending_.size() - used_; }

  std::string& text_;
  std::array<char, 4096> pending_{};  // Many small appends to an array cost less than to a string.
  std::size_t used_ = 0;
};

}  // namespace perceptrace
