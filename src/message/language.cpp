#include "message/language.hpp"

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "message/embedded.hpp"

namespace perceptrace {

constexpr std::string_view folder = "src/message/";

struct Language::Catalogue {
  std::map<std::string, std::string> entries;
  std::unordered_map<std::string_view, std::string_view> wording;  // quicker to look up in
};

Language::Language(std::string_view code) : code_(code) {
  const std::string_view source = embedded(std::string(folder) + code_ + ".json");
  if (source.empty()) throw Error(message("error.language", code, suggestion(code, codes())));
  auto catalogue = std::make_shared<Catalogue>();
  nlohmann::json::parse(source).get_to(catalogue->entries);
  catalogue->wording.insert(catalogue->entries.begin(), catalogue->entries.end());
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
  return fill(message.key, values);
}

std::string Language::fill(std::string_view key, std::span<const std::string> values) const {
  const auto entry = catalogue_->wording.find(key);
  if (entry == catalogue_->wording.end())
    throw std::logic_error("no wording for " + std::string(key));
  std::string_view rest = entry->second;
  std::string text;
  if (!values.empty()) text.reserve(rest.size() + 16 * values.size());
  for (std::size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
    const auto index = static_cast<std::size_t>(rest.at(open + 1) - '0');
    const bool is_gap = index < values.size();  // Any other brace is part of the wording.
    text += rest.substr(0, is_gap ? open : open + 1);
    rest.remove_prefix(open + 1);
    if (!is_gap) continue;
    const std::size_t close = rest.find('}');
    if (close == 1) {
      text += values[index];
    } else {
      const std::string_view forms = rest.substr(2, close - 2);
      const std::size_t bar = forms.find('|');
      text += values[index] == "1" ? forms.substr(0, bar) : forms.substr(bar + 1);
    }
    rest.remove_prefix(close + 1);
  }
  return text += rest;
}

}  // namespace perceptrace
