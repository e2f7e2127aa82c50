#include "lesson/prose.hpp"

#include "message/language.hpp"

namespace perceptrace {
namespace {

/// As it would be typed after --set.
std::string typed_setting(const Json& setting) {
  const auto is_plain = [](const Json& item) {
    return item.items.empty() && !item.text.empty() && item.text.find(',') == std::string::npos;
  };
  Words parts;
  for (const Json& item : setting.items) parts.push_back(item.text);
  const bool is_plain_list = setting.is(Json::Type::list) && !parts.empty() &&
                             std::all_of(setting.items.begin(), setting.items.end(), is_plain);
  const std::string value = is_plain_list          ? joined(parts, ",")
                            : setting.text.empty() ? compact(setting)
                                                   : setting.text;
  return for_shell(setting.key + "=" + value);
}

Task task(const Field& field) {
  const auto is_version = [](const Json& member) { return has(Language::codes(), member.key); };
  const std::vector<Json>& members = field.json().items;
  const bool has_parts = field.is(Json::Type::object) && !members.empty() &&
                         std::none_of(members.begin(), members.end(), is_version);
  if (!has_parts) return {prose(field)};
  const Fields parts(field, {"ask", "set", "answer"});
  Task made{prose(parts.required("ask"))};
  Words options;
  if (const auto settings = parts.optional("set")) {
    for (const Field& setting : settings->members())
      options.push_back("--set " + typed_setting(setting.json()));
    made.settings = settings->json();
  }
  made.options = joined(options, " ");
  if (const auto answer = parts.optional("answer")) made.answer = prose(*answer);
  return made;
}

/// Notes are a list with one for each row, or an object whose keys are row numbers.
std::map<std::size_t, Prose> notes(const Field& field, std::size_t rows) {
  std::map<std::size_t, Prose> by_row;
  if (field.is(Json::Type::list)) {
    const std::vector<Field> items = field.items(0, rows);
    for (std::size_t row = 0; row < items.size(); ++row) {
      if (!items[row].is(Json::Type::null)) by_row[row] = prose(items[row]);
    }
    return by_row;
  }
  for (const Field& note : field.members()) {
    const Literal row = read_literal(note.json().key);
    if (!row || row.value.places() > 0 || row.value < 1 || row.value > rows) {
      note.fail(message("lesson.note_row", rows));
    }
    by_row[static_cast<std::size_t>(row.value.units()) - 1] = prose(note);
  }
  return by_row;
}

}  // namespace

Prose prose(const Field& field) {
  if (field.is(Json::Type::string)) return {{{"en", field.text()}}};
  if (!field.is(Json::Type::object) || field.json().items.empty()) {
    field.wanted(message("field.prose"));
  }
  Prose written;
  const Fields versions(field, Language::codes());
  for (const std::string& code : Language::codes()) {
    if (const auto version = versions.optional(code)) written.versions[code] = version->text();
  }
  return written;
}

std::vector<Field> one_or_more(const std::optional<Field>& field) {
  if (!field) return {};
  return field->is(Json::Type::list) ? field->items() : std::vector{*field};
}

std::string Prose::in(const std::string& code) const {
  for (const std::string& wanted : {code, std::string("en")}) {
    if (const auto found = versions.find(wanted); found != versions.end()) return found->second;
  }
  return empty() ? "" : versions.begin()->second;
}

void read_prose(const Fields& fields, Lesson& lesson) {
  lesson.title = prose(fields.required("title"));
  if (const auto intro = fields.optional("intro")) lesson.intro = prose(*intro);
  if (const auto field = fields.optional("notes")) {
    for (const auto& [origin, note] : notes(*field, lesson.rows_before_split())) {
      if (const auto row = lesson.data.row_from(origin)) lesson.notes[*row] = note;
    }
  }
  for (const Field& item : one_or_more(fields.optional("notice")))
    lesson.notice.push_back(prose(item));
  for (const Field& item : one_or_more(fields.optional("try")))
    lesson.exercises.push_back(task(item));
  if (const auto answers = fields.optional("show_answers"))
    lesson.shows_answers = answers->boolean();
  if (const auto names = fields.optional("names")) {
    for (const Field& name : names->members()) lesson.translations[name.json().key] = prose(name);
  }
}

}  // namespace perceptrace
