#include "lesson/settings.hpp"

#include <algorithm>
#include <array>

#include "json/json_reader.hpp"
#include "lesson/features.hpp"
#include "lesson/generators.hpp"
#include "lesson/keys.hpp"
#include "message/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

std::string text_of(const Json& object, std::string_view key) {
  const Json* member = object.find(key);
  return member != nullptr ? member->text : "";
}

Json word_or_number(std::string_view text) {
  const std::string plain = replaced(trimmed(text), "−", "-");
  const Literal literal = read_literal(plain);
  if (literal.status != Literal::Status::not_a_number) return Json::of(Json::Type::number, plain);
  if (folded(plain) == "true" || folded(plain) == "false")
    return Json::boolean(folded(plain) == "true");
  return plain == "null" ? Json() : Json::string(trimmed(text));
}

bool takes_list(std::string_view name) {
  for (const KindEntry& kind : kinds()) {
    for (const Key& key : kind.keys) {
      if (key.name == name && key.is_list) return true;
    }
  }
  return has({"labels", "inputs", "outputs", "classes", "show_epochs", "uniform", "radii", "id",
              "features", "leave_out", "figures"},
             name);
}

/// Cuts at the commas that stand outside all brackets, so that max(a, b) stays whole.
Words list_items(std::string_view text) {
  Words items = {""};
  int depth = 0;
  for (const char byte : text) {
    depth += byte == '(' ? 1 : byte == ')' && depth > 0 ? -1 : 0;
    if (byte == ',' && depth == 0) {
      items.emplace_back();
    } else {
      items.back() += byte;
    }
  }
  return depth == 0 ? items : split(text, ",");
}

/// A number or a percentage is a share of the rows, and anything else is a file.
Json test_of(std::string_view text) {
  const bool in_percent = text.ends_with('%');
  const Literal share =
      read_literal(replaced(text.substr(0, text.size() - (in_percent ? 1 : 0)), ",", "."));
  if (!share) return Json::object().set("file", Json::string(text));
  return Json::object().set("share",
                            Json::number(share.value * Decimal::power_of_ten(in_percent ? -2 : 0)));
}

Json parse_value(std::string_view key, std::string_view text, const std::string& typed) {
  const bool opens_a_name =
      (key == "features" || key.ends_with("formula")) && text.find('"') == text.npos;
  if ((text.starts_with('[') && !opens_a_name) || text.starts_with('{') || text.starts_with('"')) {
    return parse_json(text, typed);
  }
  const std::string_view last = key.substr(key.rfind('.') + 1);
  if (has({"title", "intro", "watch", "notice", "try", "name", "show_model", "file", "positive",
           "negative", "encoding", "formula"},
          last)) {
    return Json::string(text);
  }
  Json single = word_or_number(text);
  const bool stands_alone =
      single.is(Json::Type::null) ||
      ((last == "weights" || last == "biases") && has({"0", "zero"}, single.text));
  if (key == "test" && !stands_alone) return test_of(text);
  const bool lists_rows = key == "order" && text.find_first_of("0123456789") == 0;
  if ((!takes_list(last) && !lists_rows) || key == "data.classes" || stands_alone) return single;
  Json list = Json::list();
  for (const std::string& item : list_items(text)) list.items.push_back(word_or_number(item));
  return list;
}

/// A model may bear the name of one of its own keys. kernel.rate is then that model's rate, but
/// kernel.gamma is inside its key "kernel".
bool reaches_into_a_key(const Json& model, std::string_view path) {
  const KindEntry* kind = kind_of_entry(model);
  const Words parts = split(path, ".");
  return kind != nullptr && has(kind->key_names(), parts[0]) && !has(kind->key_names(), parts[1]);
}

/// Setting either of a pair removes the other.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> exclusive_keys = {
    {{"bias", "threshold"}, {"gamma", "degree"}, {"gamma", "constant"}}};

/// Sets a.b.c, making the objects on the way.
void set_path(Json& object, std::string_view path, const Json& value) {
  const std::size_t dot = path.find('.');
  const std::string_view key = path.substr(0, dot);
  for (const auto& [one, other] : exclusive_keys) {
    if (key == one || key == other) object.erase(key == one ? other : one);
  }
  if (dot == std::string_view::npos) {
    object.set(key, value);
    return;
  }
  if (object.find(key) == nullptr || !object.find(key)->is(Json::Type::object)) {
    Json inner = Json::object();
    inner.line = value.line;
    object.set(key, inner);
  }
  Json* inner = object.find(key);
  const std::string_view rest = path.substr(dot + 1);
  // data.count is short for data.blobs.count.
  if (key == "data" && inner->items.size() == 1 && has(generator_names(), inner->items[0].key) &&
      inner->items[0].is(Json::Type::object) && !rest.starts_with(inner->items[0].key)) {
    inner = inner->items.data();
  }
  set_path(*inner, rest, value);
}

}  // namespace

const Words& lesson_keys() {
  static const Words keys = {
      "$schema",    "format",     "course",      "title",        "intro",     "watch",
      "inputs",     "outputs",    "classes",     "names",        "data",      "test",
      "features",   "notes",      "labels",      "models",       "epochs",    "early_stop",
      "order",      "seed",       "scale",       "scale_places", "detail",    "show_epochs",
      "show_every", "show_model", "show_places", "show_answers", "leave_out", "prove",
      "compare",    "moments",    "figures",     "notice",       "try"};
  return keys;
}

bool Setting::changes_run() const {
  return !key.starts_with("show_") &&
         !has({"detail", "course", "title", "intro", "watch", "notes", "names", "leave_out",
               "moments", "figures", "notice", "try", "prove"},
              key.substr(0, key.find('.')));
}

bool Setting::changes_view() const {
  return has({"detail", "show_epochs", "show_every", "show_model", "prove"}, key);
}

Setting parse_setting(std::string_view text) {
  const std::string typed = "--set " + shortened(text, 60);
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || equals == 0 || trimmed(text.substr(equals + 1)).empty()) {
    throw Error(typed, message("setting.form"));
  }
  return parse_setting(std::string(trimmed(text.substr(0, equals))), text.substr(equals + 1),
                       typed);
}

Setting parse_setting(const std::string& key, std::string_view value, const std::string& typed) {
  return {key, parse_value(key, trimmed(value), typed), typed};
}

void summon_model(Json& document, std::string_view key) {
  Json* models = document.find("models");
  if (models == nullptr || !models->is(Json::Type::list) || models->items.empty()) return;
  Json& first = models->items[0];
  const bool is_bare_table = may_give_way(first);
  const std::string prefix = text_of(first, "name") + ".";
  if (is_bare_table && key.starts_with(prefix)) key.remove_prefix(prefix.size());

  for (const KindEntry& kind : kinds()) {
    const auto is_one = [&](const Json& model) { return kind_of_entry(model) == &kind; };
    if (kind.summoned_by.empty() || kind.summoned_by != key.substr(0, key.find('.')) ||
        std::any_of(models->items.begin(), models->items.end(), is_one))
      continue;
    if (!is_bare_table) {
      models->items.push_back(
          Json::object().set("name", Json::string(kind.name)).set("kind", Json::string(kind.name)));
      return;
    }
    first.set("kind", Json::string(kind.name));
    for (const Json& member : parse_json(kind.table_keys, "").items)
      document.set(member.key, member);
    return;
  }
}

void apply_setting(Json& document, std::string_view key, const Json& value, const Message& place) {
  if (static_cast<std::size_t>(std::count(key.begin(), key.end(), '.')) > limits::json_depth) {
    throw Error(place, message("json.too_deep", limits::json_depth));
  }
  std::vector<Json> none;
  std::vector<Json>& models =
      document.find("models") != nullptr ? document.find("models")->items : none;
  for (Json& model : models) {
    const std::string prefix = text_of(model, "name") + ".";
    if (prefix.size() > 1 && key.starts_with(prefix) && !reaches_into_a_key(model, key)) {
      return set_path(model, key.substr(prefix.size()), value);
    }
  }

  const std::string_view head = key.substr(0, key.find('.'));
  if (key == "features") refit_weights(document, value);
  if (has(lesson_keys(), head)) return set_path(document, key, value);

  Words known = lesson_keys();
  bool applied = false;
  for (Json& model : models) {
    const KindEntry* kind = kind_of_entry(model);
    if (head != key) known.push_back(text_of(model, "name"));
    if (kind == nullptr || (!kind->learns && kind->targets(model) != Targets::none)) continue;
    const Words keys = kind->key_names();
    known.insert(known.end(), keys.begin(), keys.end());
    if (has(keys, head)) set_path(model, key, value);
    applied |= has(keys, head);
  }
  if (applied) return;
  for (const KindEntry& kind : kinds()) {
    if (has(kind.key_names(), head)) throw Error(place, message("setting.no_learner", head));
  }
  throw Error(place, message("setting.unknown", shortened(head), suggestion(head, known)));
}

}  // namespace perceptrace
