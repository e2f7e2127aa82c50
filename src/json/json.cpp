#include "json/json.hpp"

#include <algorithm>
#include <utility>

#include "message/text.hpp"

namespace perceptrace {
namespace {

bool has_items(const Json& value) {
  return value.is(Json::Type::list) || value.is(Json::Type::object);
}

void append_inline(std::string& text, const Json& value, std::string_view space) {
  if (!has_items(value)) {
    text += value.is(Json::Type::null)     ? "null"
            : value.is(Json::Type::string) ? json_string(value.text)
                                           : value.text;
    return;
  }
  const bool is_object = value.is(Json::Type::object);
  text += is_object ? '{' : '[';
  for (const Json& item : value.items) {
    if (&item != value.items.data()) text.append(",").append(space);
    if (is_object) text.append(json_string(item.key)).append(":").append(space);
    append_inline(text, item, space);
  }
  text += is_object ? '}' : ']';
}

void append_laid_out(std::string& text, const Json& value, const std::string& indent) {
  constexpr std::size_t room = 80;
  std::string line;
  append_inline(line, value, " ");
  const bool only_numbers =
      std::all_of(value.items.begin(), value.items.end(),
                  [](const Json& item) { return item.is(Json::Type::number) && item.key.empty(); });
  if (only_numbers || line.size() + indent.size() <= room) {
    text += line;
    return;
  }
  const bool is_object = value.is(Json::Type::object);
  text += is_object ? '{' : '[';
  for (const Json& item : value.items) {
    text.append(&item == value.items.data() ? "\n  " : ",\n  ").append(indent);
    if (is_object) text.append(json_string(item.key)).append(": ");
    append_laid_out(text, item, indent + "  ");
  }
  text.append("\n").append(indent).append(is_object ? "}" : "]");
}

}  // namespace

Json Json::numbers(const std::vector<Decimal>& values) {
  Json all = list();
  for (const Decimal& value : values) all.items.push_back(number(value));
  return all;
}

Json Json::strings(const std::vector<std::string>& values) {
  Json all = list();
  for (const std::string& value : values) all.items.push_back(string(value));
  return all;
}

const Json* Json::find(std::string_view name) const {
  if (!is(Type::object)) return nullptr;
  for (const Json& item : items) {
    if (item.key == name) return &item;
  }
  return nullptr;
}

Json* Json::find(std::string_view name) {
  return const_cast<Json*>(std::as_const(*this).find(name));
}

Json& Json::set(std::string_view name, Json value) {
  value.key = name;
  Json* member = find(name);
  (member != nullptr ? *member : items.emplace_back()) = std::move(value);
  return *this;
}

void Json::erase(std::string_view name) {
  std::erase_if(items, [&](const Json& item) { return item.key == name; });
}

std::string compact(const Json& value) {
  std::string text;
  append_inline(text, value, "");
  return text;
}

std::string pretty(const Json& value) {
  std::string text;
  append_laid_out(text, value, "");
  return text + "\n";
}

std::string json_string(std::string_view text) {
  // printable() spells control characters just as JSON does, and leaves none for a terminal.
  std::string quoted = "\"";
  while (!text.empty()) {
    const std::size_t special = text.find_first_of("\"\\\n\r\t");
    quoted += printable(text.substr(0, special));
    if (special == std::string_view::npos) break;
    const char byte = text[special];
    quoted += '\\';
    quoted += byte == '\n' ? 'n' : byte == '\r' ? 'r' : byte == '\t' ? 't' : byte;
    text.remove_prefix(special + 1);
  }
  return quoted + '"';
}

}  // namespace perceptrace
