// A JSON value that keeps each number as it was written, and knows the line that it came from.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "number/decimal.hpp"

namespace perceptrace {

struct Json {
  enum class Type { null, boolean, number, string, list, object };

  Type type = Type::null;
  int line = 0;             // From 1 in a file, 0 for a default, and −n for the nth setting.
  std::string text;         // of a boolean, a number or a string
  std::vector<Json> items;  // of a list or an object
  std::string key;          // of a member of an object

  static Json boolean(bool value) { return of(Type::boolean, value ? "true" : "false"); }
  static Json number(const Decimal& value) { return of(Type::number, value.str()); }
  static Json string(std::string_view value) { return of(Type::string, std::string(value)); }
  static Json list(std::vector<Json> items = {}) {
    return {Type::list, 0, "", std::move(items), ""};
  }
  static Json numbers(const std::vector<Decimal>& values);
  static Json strings(const std::vector<std::string>& values);
  static Json object() { return of(Type::object, ""); }
  static Json of(Type type, std::string text) { return {type, 0, std::move(text), {}, ""}; }

  bool is(Type wanted) const { return type == wanted; }
  const Json* find(std::string_view name) const;
  Json* find(std::string_view name);
  /// Adds or replaces a member, and returns the object.
  Json& set(std::string_view name, Json value);
  void erase(std::string_view name);
};

/// On one line, with no spaces.
std::string compact(const Json& value);
/// Laid out for a person to edit.
std::string pretty(const Json& value);
/// Text as a JSON string.
std::string json_string(std::string_view text);

}  // namespace perceptrace
