// Appends JSON straight to text. A trace has millions of lines, and no time to build each as a
// tree.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "number/decimal.hpp"

namespace perceptrace {

class JsonLine {
 public:
  explicit JsonLine(std::string& text) : text_(text) {}

  /// Appends text that is JSON already.
  JsonLine& raw(std::string_view json) {
    text_ += json;
    return *this;
  }
  JsonLine& key(std::string_view name) { return raw(",\"").raw(name).raw("\":"); }
  /// Appends a member, after at least one other.
  template <class Value>
  JsonLine& field(std::string_view name, const Value& given) {
    return key(name).value(given);
  }
  /// The same for a name that needs no escapes.
  JsonLine& word(std::string_view name, std::string_view plain) {
    return key(name).raw("\"").raw(plain).raw("\"");
  }

  JsonLine& value(const Decimal& number) {
    number.append_to(text_);
    return *this;
  }
  /// The shortest digits that read back as the same double, or null where JSON has none.
  JsonLine& value(std::floating_point auto number) {
    if (!std::isfinite(number)) return raw("null");
    fmt::format_to(std::back_inserter(text_), "{}", number == 0 ? 0.0 : number);
    return *this;
  }
  /// A list, or its item where it has just one.
  template <class Item>
  JsonLine& one_or_list(std::string_view name, const std::vector<Item>& items) {
    return items.size() == 1 ? field(name, items[0]) : field(name, items);
  }
  template <class Item>
  JsonLine& value(const std::vector<Item>& items) {
    return list(items.size(), [&](std::size_t i) { value(items[i]); });
  }
  /// Appends a list, calling `write` for each index.
  template <class Write>
  JsonLine& list(std::size_t size, const Write& write) {
    text_ += '[';
    for (std::size_t i = 0; i < size; ++i) {
      if (i > 0) text_ += ',';
      write(i);
    }
    text_ += ']';
    return *this;
  }

 private:
  std::string& text_;
};

}  // namespace perceptrace
