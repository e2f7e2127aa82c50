#include "json/field.hpp"

#include <algorithm>
#include <set>

#include "message/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {

Message Field::place() const {
  if (json_->line < 0) {
    return as_message(origin_->settings[static_cast<std::size_t>(-json_->line - 1)]);
  }
  const Message line = json_->line > 0 ? message("place.line", origin_->file, json_->line)
                                       : as_message(origin_->file);
  return path_.empty() ? line : message("place.key", line, path_);
}

void Field::wanted(const Message& expected) const {
  fail(message("field.wanted", expected, shortened(compact(*json_))));
}

Decimal Field::number() const {
  if (!is(Json::Type::number))
    wanted(message(read_literal(json_->text) ? "field.unquoted_number" : "field.number"));
  const Literal literal = read_literal(json_->text, origin_->digits);
  if (!literal) fail(message("field.too_long", shortened(json_->text), origin_->digits));
  json_->text = literal.value.str();
  return literal.value;
}

Decimal Field::positive() const {
  Decimal value = number();
  if (value.sign() <= 0) wanted(message("field.positive"));
  return value;
}

std::int64_t Field::whole(std::int64_t least, std::int64_t most) const {
  if (is(Json::Type::number)) {
    const Decimal value = number().trimmed();
    if (value.places() == 0 && value >= least && value <= most) {
      return static_cast<std::int64_t>(value.units());
    }
  }
  wanted(message("field.whole", least, most));
}

bool Field::boolean() const {
  if (!is(Json::Type::boolean)) wanted(message("field.boolean"));
  return json_->text == "true";
}

const std::string& Field::text() const {
  if (!is(Json::Type::string)) wanted(message("field.text"));
  return json_->text;
}

const std::string& Field::name() const {
  if (trimmed(text()).empty() || width(text()) > limits::name_width) {
    wanted(message("field.name", limits::name_width));
  }
  return text();
}

std::size_t Field::one_of(const Words& choices) const {
  const auto found = std::find(choices.begin(), choices.end(), text());
  if (found == choices.end()) {
    fail(message("field.unknown_choice", shortened(text()), suggestion(text(), choices)));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

Field Field::item(std::size_t index) const {
  return {json_->items[index], *origin_, path_ + "[" + std::to_string(index) + "]"};
}

std::vector<Field> Field::items(std::size_t least, std::size_t most) const {
  if (!is(Json::Type::list)) wanted(message("field.list"));
  const std::size_t size = json_->items.size();
  if (least == most && size != least) fail(message("field.count", size, least));
  if (size < least) fail(message("field.too_few", least));
  if (size > most) fail(message("field.too_many", size, most));
  std::vector<Field> all;
  for (std::size_t i = 0; i < size; ++i) all.push_back(item(i));
  return all;
}

std::vector<Decimal> Field::numbers() const {
  if (!is(Json::Type::list)) wanted(message("field.numbers"));
  std::vector<Decimal> values;
  for (std::size_t i = 0; i < json_->items.size(); ++i) values.push_back(item(i).number());
  return values;
}

Words Field::names(std::size_t most) const {
  Words all;
  std::set<std::string> seen;
  for (const Field& entry : items(1, most)) {
    all.push_back(entry.name());
    if (!seen.insert(all.back()).second) entry.fail(message("field.repeated_name", all.back()));
  }
  return all;
}

Field Field::child(Json& member) const {
  return {member, *origin_, (path_.empty() ? "" : path_ + ".") + shortened(member.key)};
}

std::vector<Field> Field::members() const {
  if (!is(Json::Type::object)) wanted(message("field.object"));
  std::vector<Field> all;
  for (Json& member : json_->items) all.push_back(child(member));
  return all;
}

void Field::allow_only(const Words& keys) const {
  for (const Field& member : members()) {
    const std::string& key = member.json().key;
    if (!has(keys, key))
      member.fail(message("field.unknown_key", shortened(key), suggestion(key, keys)));
  }
}

Field Field::member(std::string_view key) const {
  if (!is(Json::Type::object)) wanted(message("field.object"));
  Json* found = json_->find(key);
  if (found == nullptr || found->is(Json::Type::null)) fail(message("field.missing", key));
  return child(*found);
}

Fields::Fields(Field object, const Words& keys) : object_(std::move(object)) {
  object_.allow_only(keys);
  // Every key gets its slot now, so that writing a default in moves no other member.
  Json slots = Json::object();
  for (const std::string& key : keys) slots.set(key, Json());
  for (Json& member : object_.json().items) {
    Json& slot = *slots.find(member.key);
    slot = std::move(member);
  }
  object_.json().items = std::move(slots.items);
}

Fields::~Fields() {
  std::erase_if(object_.json().items, [](const Json& slot) { return slot.is(Json::Type::null); });
}

std::optional<Field> Fields::optional(std::string_view key) const {
  const Json* slot = object_.json().find(key);
  if (slot == nullptr || slot->is(Json::Type::null)) return std::nullopt;
  return required(key);
}

Field Fields::value_or(std::string_view key, Json fallback) const {
  if (!optional(key)) object_.json().set(key, std::move(fallback));
  return required(key);
}

}  // namespace perceptrace
