#include "lesson/read_guide.hpp"

#include "lesson/course.hpp"
#include "lesson/prose.hpp"
#include "lesson/read_data.hpp"
#include "message/limits.hpp"

namespace perceptrace {
namespace {

constexpr std::size_t most_moments = 1000;
constexpr std::size_t most_figures = 32;

When read_when(const Fields& fields, const Lesson& lesson) {
  When when{fields.whole("epoch", 1, 1, lesson.epochs)};
  if (const auto row = fields.optional("row")) when.row = read_row_number(*row, lesson);
  return when;
}

std::map<When, Moment> read_moments(const Field& list, const Lesson& lesson) {
  std::map<When, Moment> moments;
  for (const Field& field : list.items(0, most_moments)) {
    const Fields fields(field, {"epoch", "row", "models", "say"});
    const auto [entry, is_new] = moments.try_emplace(read_when(fields, lesson));
    if (!is_new) field.fail(message("lesson.repeated_moment"));
    if (const auto say = fields.optional("say")) entry->second.say = prose(*say);
    for (const Field& name : one_or_more(fields.optional("models")))
      entry->second.models.insert(name.one_of(lesson.model_names()));
  }
  return moments;
}

Illustration read_figure(const Field& field, const Lesson& lesson) {
  if (field.is(Json::Type::string)) return {field.choice<Picture>(picture_names())};
  const Fields fields(field, {"draw", "model", "epoch", "row", "caption"});
  Illustration figure{fields.required("draw").choice<Picture>(picture_names())};
  if (const auto model = fields.optional("model"))
    figure.model = model->one_of(lesson.model_names());
  if (fields.optional("epoch") || fields.optional("row")) {
    const Picture picture = figure.picture;
    if (picture != Picture::update && picture != Picture::gradients && picture != Picture::diagram)
      field.fail(message("lesson.figure_has_no_step"));
    figure.step = read_when(fields, lesson);
  }
  if (const auto caption = fields.optional("caption")) figure.caption = prose(*caption);
  return figure;
}

/// Calls `change` on each object in the list that a key holds, or on its one object.
void for_each_entry(Json& document, std::string_view key, void (*change)(Json&)) {
  Json* held = document.find(key);
  if (held == nullptr || held->line < 0) return;
  if (held->is(Json::Type::object)) return change(*held);
  for (Json& item : held->items) {
    if (item.is(Json::Type::object)) change(item);
  }
}

}  // namespace

const Words& picture_names() {
  static const Words names = {"boundary",     "learning",    "weights",   "diagram",
                              "arrow",        "update",      "lines",     "margin",
                              "weight-space", "proof",       "compare",   "slopes",
                              "loss-surface", "activations", "gradients", "hidden"};
  return names;
}

Guide read_guide(const Fields& fields, const Lesson& lesson) {
  Guide guide;
  if (const auto watch = fields.optional("watch")) guide.watch = prose(*watch);
  if (const auto moments = fields.optional("moments"))
    guide.moments = read_moments(*moments, lesson);
  for (const Field& part : one_or_more(fields.optional("leave_out"))) {
    guide.left_out.insert(part.choice<Part>({"rows", "models", "rules", "schedule", "start",
                                             "steps", "answers", "results", "boundary", "weights",
                                             "hidden", "confusion", "proof", "compared"}));
  }
  if (const auto figures = fields.optional("figures")) {
    guide.figures.emplace();
    for (const Field& field : figures->items(0, most_figures))
      guide.figures->push_back(read_figure(field, lesson));
  }
  if (const auto name = fields.optional("course")) {
    Words names;
    for (const CourseEntry& entry : course()) names.push_back(entry.name);
    guide.course = names[name->one_of(names)];
  }
  return guide;
}

void forget(Json& document, std::string_view key) {
  if (const Json* held = document.find(key); held != nullptr && held->line >= 0)
    document.erase(key);
}

void forget_claims(Json& document) {
  for (const char* key : {"watch", "moments", "leave_out", "notice"}) forget(document, key);
  for_each_entry(document, "figures", [](Json& figure) {
    for (const char* key : {"model", "epoch", "row", "caption"}) figure.erase(key);
  });
  if (Json* figures = document.find("figures"); figures != nullptr && figures->line >= 0) {
    std::set<std::string> seen;
    std::erase_if(figures->items,
                  [&](const Json& figure) { return !seen.insert(compact(figure)).second; });
  }
}

void make_copy(Json& document) {
  forget_claims(document);
  forget(document, "course");
  for_each_entry(document, "try", [](Json& task) { task.erase("answer"); });
}

}  // namespace perceptrace
