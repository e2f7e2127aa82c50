#include "lesson/keys.hpp"

#include "json/json_reader.hpp"

namespace perceptrace {
namespace {

Words names_of(const std::vector<Key>& keys) {
  Words names = {"name", "kind"};
  for (const Key& key : keys) names.push_back(key.name);
  return names;
}

}  // namespace

Key Key::flag(std::string name, bool usual, std::string about) {
  Key key{std::move(name), usual ? "true" : "false", std::move(about), R"("type": "boolean")"};
  key.drawer = Drawer::conventions;
  return key;
}

Key Key::choice(std::string name, const Words& choices, std::string about, Drawer drawer) {
  const std::string schema = R"("enum": )" + compact(Json::strings(choices));
  return {std::move(name), json_string(choices[0]), std::move(about), schema, choices, drawer};
}

Key Key::positive(std::string name, std::string usual, std::string about) {
  return {std::move(name), std::move(usual), std::move(about),
          R"("type": "number", "exclusiveMinimum": 0)"};
}

Key Key::list(std::string name, std::string usual, std::string about, std::string schema) {
  Key key{std::move(name), std::move(usual), std::move(about), std::move(schema)};
  key.is_list = true;
  return key;
}

Field ModelFields::value(std::string_view name) const {
  if (const auto given = optional(name)) return *given;
  return value_or(name, parse_json(key(name).usual, ""));
}

ModelFields::ModelFields(const Field& entry, const std::vector<Key>& keys)
    : Fields(entry, names_of(keys)), keys_(keys) {}

const Key& ModelFields::key(std::string_view name) const {
  for (const Key& key : keys_) {
    if (key.name == name) return key;
  }
  throw std::logic_error("no key " + std::string(name));
}

Words KindEntry::key_names() const { return names_of(keys); }

const KindEntry* kind_of_entry(const Json& entry) {
  const Json* name = entry.find("kind");
  for (const KindEntry& kind : kinds()) {
    if (name != nullptr && kind.name == name->text) return &kind;
  }
  return nullptr;
}

bool may_give_way(const Json& entry) {
  const KindEntry* kind = kind_of_entry(entry);
  return kind != nullptr && !kind->for_many_classes.empty() && entry.find("kind")->line == 0;
}

}  // namespace perceptrace
