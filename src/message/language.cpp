#include "message/language.hpp"

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "message/embedded.hpp"
#include "message/text.hpp"

namespace perceptrace {

constexpr std::string_view folder = "src/message/";

namespace {

/// A brace that no digit follows is part of the wording.
Phrases pieces_of(std::string_view wording) {
  Phrases pieces;
  std::size_t open = wording.find('{');
  while (open != std::string_view::npos) {
    const std::size_t first = open + 1;
    const bool is_gap = std::isdigit(static_cast<unsigned char>(wording.at(first))) != 0;
    if (is_gap) {
      const std::size_t close = wording.find('}', first);
      pieces.push_back({wording.substr(0, open), wording.substr(first, close - first)});
      wording.remove_prefix(close + 1);
    }
    open = wording.find('{', is_gap ? 0 : first);
  }
  pieces.push_back({wording, ""});
  return pieces;
}

bool is_han(std::string_view three_bytes) {
  return three_bytes.size() == 3 && three_bytes >= "一" && three_bytes <= "鿿";
}

/// Chinese sets a Latin name off with spaces, and a Chinese one with none.
void append_words(std::string& text, std::string_view words) {
  if (words.size() >= 3 && static_cast<unsigned char>(words[1]) >= 0x80U) {
    const std::size_t ours = text.ends_with(' ') ? 1 : 0;
    const std::size_t theirs = words.starts_with(' ') ? 1 : 0;
    const std::string_view before(text.data(), text.size() - ours);
    if (before.size() >= 3 && is_han(before.substr(before.size() - 3)) &&
        is_han(words.substr(theirs, 3))) {
      text.resize(before.size());
      words.remove_prefix(theirs);
    }
  }
  if (!words.empty()) text += words;
}

}  // namespace

struct Language::Catalogue {
  std::map<std::string, std::string> entries;
  std::unordered_map<std::string_view, Phrases> pieces;  // quicker to look up and fill
};

Language::Language(std::string_view code) : code_(code) {
  const std::string_view source = embedded(std::string(folder) + code_ + ".json");
  if (source.empty()) throw Error(message("error.language", code, suggestion(code, codes())));
  auto catalogue = std::make_shared<Catalogue>();
  nlohmann::json::parse(source).get_to(catalogue->entries);
  for (const auto& [key, wording] : catalogue->entries) catalogue->pieces[key] = pieces_of(wording);
  catalogue_ = std::move(catalogue);
}

std::vector<std::string> Language::codes() {
  std::vector<std::string> codes;
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with(folder)) continue;
    codes.emplace_back(file.path.substr(folder.size(), file.path.rfind('.') - folder.size()));
  }
  return codes;
}

std::string Language::operator()(const Message& message) const {
  if (message.key.empty()) return message.text;
  std::vector<std::string> values;
  for (const Message& argument : message.arguments) values.push_back((*this)(argument));
  std::string text;
  fill(text, wording(message.key), std::vector<std::string_view>(values.begin(), values.end()));
  return text;
}

std::string Language::list(std::vector<std::string> items, std::size_t most) const {
  return listed(std::move(items), most, (*this)("term.list_comma"));
}

const Phrases& Language::wording(std::string_view key) const {
  const auto entry = catalogue_->pieces.find(key);
  if (entry == catalogue_->pieces.end())
    throw std::logic_error("no wording for " + std::string(key));
  return entry->second;
}

void Language::fill(std::string& text, const Phrases& wording,
                    std::span<const std::string_view> values) {
  for (const auto& [words, gap] : wording) {
    append_words(text, words);
    if (gap.empty()) continue;
    const auto index = static_cast<std::size_t>(gap[0] - '0');
    if (index >= values.size())
      throw std::logic_error("too few values after \"" + std::string(words) + "\"");
    if (gap.size() == 1) {
      append_words(text, values[index]);
    } else {
      const std::size_t bar = gap.rfind('|');
      text += values[index] == "1" ? gap.substr(2, bar - 2) : gap.substr(bar + 1);
    }
  }
}

}  // namespace perceptrace
