// Checked access to a JSON document. Each complaint names the file, the line and the key.
//
// Reading also tidies the document: defaults are written in, keys are put in order and numbers are
// spelt plainly. What is left is the lesson as it is run, so no separate writer can drift from it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "json/json.hpp"
#include "message/message.hpp"
#include "message/text.hpp"
#include "number/literal.hpp"

namespace perceptrace {

/// Where a document came from.
struct Origin {
  std::string file;
  Words settings;  // as typed: "--set rate=0.5"
  int digits = max_digits;
};

class Field {
 public:
  Field(Json& json, const Origin& origin, std::string path = "")
      : json_(&json), origin_(&origin), path_(std::move(path)) {}

  Json& json() const { return *json_; }
  bool is(Json::Type type) const { return json_->is(type); }
  Message place() const;
  [[noreturn]] void fail(const Message& problem) const { throw Error(place(), problem); }
  /// Fails with "expected …, not …".
  [[noreturn]] void wanted(const Message& expected) const;

  Decimal number() const;
  Decimal positive() const;
  std::int64_t whole(std::int64_t least, std::int64_t most) const;
  bool boolean() const;
  const std::string& text() const;
  /// Text that is fit to name something: neither empty nor very long.
  const std::string& name() const;
  /// The index of this text among the choices.
  std::size_t one_of(const Words& choices) const;
  /// The same for an enum whose values stand in the order of their names.
  template <class Enum>
  Enum choice(const Words& names) const {
    return static_cast<Enum>(one_of(names));
  }

  /// The items of a list, of which there are from `least` to `most`.
  std::vector<Field> items(std::size_t least = 0, std::size_t most = SIZE_MAX) const;
  Field item(std::size_t index) const;
  std::vector<Decimal> numbers() const;
  /// A list of names that all differ.
  Words names(std::size_t most) const;
  std::vector<Field> members() const;
  /// Fails at the first member that has none of these keys.
  void allow_only(const Words& keys) const;
  /// A member that must be there.
  Field member(std::string_view key) const;

 private:
  Field child(Json& member) const;

  Json* json_;
  const Origin* origin_;
  std::string path_;
};

/// An object with known keys. Any other key is an error, and null is the same as leaving a key out.
class Fields {
 public:
  Fields(Field object, const Words& keys);
  ~Fields();
  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;

  const Field& object() const { return object_; }
  Field required(std::string_view key) const { return object_.member(key); }
  std::optional<Field> optional(std::string_view key) const;
  Field value_or(std::string_view key, Json fallback) const;
  /// A choice whose default is its first name.
  template <class Enum>
  Enum choice(std::string_view key, const Words& names) const {
    return value_or(key, Json::string(names.front())).choice<Enum>(names);
  }
  bool flag(std::string_view key, bool fallback) const {
    return value_or(key, Json::boolean(fallback)).boolean();
  }
  std::int64_t whole(std::string_view key, std::int64_t fallback, std::int64_t least,
                     std::int64_t most) const {
    return value_or(key, Json::number(fallback)).whole(least, most);
  }

 private:
  Field object_;
};

}  // namespace perceptrace
