// Changes to a lesson, as --set and `compare` give them. They edit the document before it is read,
// so a setting is checked just as the file is.
#pragma once

#include "json/field.hpp"

namespace perceptrace {

struct Setting {
  std::string key;  // epochs, rate, learner.rate, data.count
  Json value;
  std::string typed;  // for messages

  /// Whether it changes what is computed, and not just what is shown.
  bool changes_run() const;
  /// Whether it asks to see other parts of the run than the author chose.
  bool changes_view() const;
};

/// Reads KEY=VALUE. The value is JSON, a bare word, or a list without its brackets.
Setting parse_setting(std::string_view text);
Setting parse_setting(const std::string& key, std::string_view value, const std::string& typed);

/// Where a key such as `hidden` needs a kind of model that the lesson lacks, adds one. For a bare
/// table, that takes the place of its perceptron.
void summon_model(Json& document, std::string_view key);

/// `place` is where to say that a bad key stands.
void apply_setting(Json& document, std::string_view key, const Json& value, const Message& place);

/// The keys of a lesson, in the order in which they are written out.
const Words& lesson_keys();

}  // namespace perceptrace
