#include "lesson/prose.hpp"

#include "message/language.hpp"

namespace perceptrace {
namespace {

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

std::vector<Prose> one_or_more(const std::optional<Field>& field) {
  if (!field) return {};
  if (!field->is(Json::Type::list)) return {prose(*field)};
  std::vector<Prose> all;
  for (const Field& item : field->items()) all.push_back(prose(item));
  return all;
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

std::string Prose::in(const std::string& code) const {
  for (const std::string& wanted : {code, std::string("en")}) {
    if (const auto found = versions.find(wanted); found != versions.end()) return found->second;
  }
  return empty() ? "" : versions.begin()->second;
}

void read_prose(const Fields& fields, Lesson& lesson) {
  lesson.title = prose(fields.required("title"));
  if (const auto intro = fields.optional("intro")) lesson.intro = prose(*intro);
  if (const auto field = fields.optional("notes")) lesson.notes = notes(*field, lesson.data.rows());
  lesson.notice = one_or_more(fields.optional("notice"));
  lesson.exercises = one_or_more(fields.optional("try"));
  if (const auto names = fields.optional("names")) {
    for (const Field& name : names->members()) lesson.translations[name.json().key] = prose(name);
  }
}

}  // namespace perceptrace
