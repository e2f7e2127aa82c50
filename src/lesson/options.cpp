#include "lesson/options.hpp"

#include <array>

namespace perceptrace {
namespace {

constexpr std::array<LessonOption, 16> all_options = {{
    {"model", "show_model", "NAME", "help.model"},
    {"detail", "detail", "LEVEL", "help.detail"},
    {"show-epochs", "show_epochs", "LIST", "help.show_epochs"},
    {"show-every", "show_every", "N", "help.show_every"},
    {"answers", "show_answers", "", "help.answers"},
    {"figures", "figures", "LIST", "help.figures"},
    {"test", "test", "SHARE|FILE", "help.test"},
    {"target", "outputs", "COLUMN", "help.target"},
    {"inputs", "inputs", "COLUMNS", "help.inputs"},
    {"positive", "data.positive", "CLASS", "help.positive"},
    {"negative", "data.negative", "CLASS", "help.negative"},
    {"classes", "data.classes", "N", "help.classes"},
    {"id", "data.id", "COLUMNS", "help.id"},
    {"header", "data.header", "LINE", "help.header", true},
    {"encoding", "data.encoding", "NAME", "help.encoding", true},
    {"skip-missing", "data.skip_missing", "", "help.skip_missing", true},
}};

const LessonOption& option_named(const std::string& name) {
  Words names;
  for (const LessonOption& option : all_options) {
    if (option.name == name) return option;
    names.push_back("--" + std::string(option.name));
  }
  throw Error(
      message("field.unknown_choice", "--" + shortened(name), suggestion("--" + name, names)));
}

/// Parted as a shell would: quotes around a word or a value keep its spaces, and are dropped.
Words typed_words(std::string_view text) {
  Words words = {""};
  char quote = 0;
  for (const char byte : text) {
    const bool may_open = words.back().empty() || words.back().ends_with('=');
    if (byte == quote) {
      quote = 0;
    } else if (quote == 0 && may_open && (byte == '"' || byte == '\'')) {
      quote = byte;
    } else if (quote == 0 && byte == ' ') {
      words.emplace_back();
    } else {
      words.back() += byte;
    }
  }
  return words;
}

}  // namespace

std::span<const LessonOption> lesson_options() { return all_options; }

std::optional<std::string> LessonChanges::operator[](const std::string& name) const {
  const auto found = values.find(name);
  return found != values.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<Setting> LessonChanges::settings() const {
  std::vector<Setting> all;
  // Whoever asks for a level of detail gets it for every epoch, whatever the lesson chose.
  if (values.contains("detail")) {
    for (const char* key : {"show_epochs", "show_every"}) all.push_back({key, Json(), "--detail"});
  }
  if (values.contains("show-epochs"))
    all.push_back({"detail", Json::string("steps"), "--show-epochs"});
  for (const std::string& set : sets) all.push_back(parse_setting(set));
  for (const LessonOption& option : all_options) {
    const std::optional<std::string> value = (*this)[std::string(option.name)];
    if (!value) continue;
    const std::string flag = "--" + std::string(option.name);
    if (trimmed(*value).empty()) throw Error(flag, message("setting.no_value"));
    all.push_back(
        parse_setting(std::string(option.key), *value,
                      option.placeholder.empty() ? flag : flag + " " + shortened(*value)));
  }
  return all;
}

LessonChanges typed_options(const std::string& text) {
  LessonChanges changes;
  std::string* awaited = nullptr;  // the value of the option just before
  for (std::string word : typed_words(text)) {
    word.erase(word.find_last_not_of(".,?") + 1);  // The sentence's own stop may have been copied.
    if (word.empty() || word == "--set") continue;
    if (word.starts_with("--")) {
      const bool takes_value = !option_named(word.substr(2)).placeholder.empty();
      std::string& value = changes.values[word.substr(2)] = takes_value ? "" : "true";
      awaited = takes_value ? &value : nullptr;
    } else if (awaited != nullptr) {
      *std::exchange(awaited, nullptr) = word;
    } else {
      changes.sets.push_back(word);
    }
  }
  return changes;
}

}  // namespace perceptrace
