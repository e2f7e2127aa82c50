#include "lesson/read_lesson.hpp"

#include <algorithm>
#include <numeric>

#include "lesson/prose.hpp"
#include "lesson/read_data.hpp"
#include "lesson/read_guide.hpp"
#include "lesson/read_model.hpp"
#include "lesson/targets.hpp"
#include "message/limits.hpp"
#include "message/text.hpp"
#include "number/random.hpp"

namespace perceptrace {
namespace {

void mark_origin(Json& value, int line) {
  value.line = line;
  for (Json& item : value.items) mark_origin(item, line);
}

/// An epoch's number, or a range such as "5-8".
View::Range read_range(const Field& field) {
  if (!field.is(Json::Type::string)) {
    const std::int64_t epoch = field.whole(1, limits::epochs);
    return {epoch, epoch};
  }
  std::vector<std::int64_t> ends;
  for (const std::string& end : split(field.text(), "-")) {
    const Decimal epoch = read_literal(trimmed(end)).value;
    const bool valid = epoch.places() == 0 && epoch >= 1 && epoch <= limits::epochs;
    ends.push_back(valid ? static_cast<std::int64_t>(epoch.units()) : 0);
  }
  if (ends.size() > 2 || ends.front() == 0 || ends.front() > ends.back()) {
    field.wanted(message("field.epochs"));
  }
  return {ends.front(), ends.back()};
}

View read_view(const Fields& fields, const Lesson& lesson) {
  View view;
  view.detail = fields.value_or("detail", Json::string(lesson.data.table ? "epochs" : "steps"))
                    .choice<Detail>({"steps", "mistakes", "epochs", "summary"});
  if (const auto chosen = fields.optional("show_epochs")) {
    for (const Field& entry : chosen->items(1, 1000)) {
      if (entry.json().text == "last") {
        view.last_epoch = true;
      } else {
        view.epochs.push_back(read_range(entry));
      }
    }
  }
  if (view.chooses_epochs() || fields.optional("show_every")) {
    std::int64_t round_interval = 1;
    while (lesson.epochs / round_interval > 100) round_interval *= 10;
    view.every = fields.whole("show_every", round_interval, 1, limits::epochs);
  }
  if (const auto model = fields.optional("show_model"))
    view.model = model->one_of(lesson.model_names());
  return view;
}

std::vector<std::uint32_t> first_order(const Field& field, const Lesson& lesson, Random& random) {
  std::vector<std::uint32_t> order;
  if (lesson.order != Order::listed) {
    order.resize(lesson.data.rows());
    std::iota(order.begin(), order.end(), 0);
    if (lesson.order == Order::shuffle) random.shuffle(order);
    return order;
  }
  for (const Field& item : field.items(1, limits::rows))
    order.push_back(static_cast<std::uint32_t>(read_row_number(item, lesson)));
  return order;
}

/// Everything but `compare`. The order of the calls is the order of the random draws.
Lesson read_run(Json& document, const Origin& origin, const OpenTable& open) {
  const Fields fields(Field(document, origin), lesson_keys());
  Lesson lesson;
  lesson.epochs = fields.whole("epochs", 100, 1, limits::epochs);
  lesson.early_stop = fields.flag("early_stop", true);
  const Field order = fields.value_or("order", Json::string("given"));
  lesson.order = order.is(Json::Type::list)
                     ? Order::listed
                     : order.choice<Order>({"given", "shuffle", "reshuffle"});
  lesson.seed = static_cast<std::uint32_t>(fields.whole("seed", 0, 0, UINT32_MAX));

  const auto random = std::make_shared<Random>(lesson.seed);
  read_data(fields, open, *random, lesson);
  lesson.first_order = first_order(order, lesson, *random);
  for (const Field& field : fields.required("models").items(1, limits::models)) {
    const Words taken = lesson.model_names();
    if (lesson.data.has_many_classes() && may_give_way(field.json()))
      field.json().set("kind", Json::string(kind_of_entry(field.json())->for_many_classes));
    const Model& model = lesson.models.emplace_back(read_model(field, lesson, *random));
    if (std::find(taken.begin(), taken.end(), model.name) != taken.end()) {
      field.member("name").fail(message("field.repeated_name", model.name));
    }
    if (!model.is_smooth && model.has_weights()) require_labels(fields, lesson);
  }
  lesson.random = random;

  lesson.view = read_view(fields, lesson);
  if (const auto places = fields.optional("show_places"))
    lesson.shown_places = static_cast<int>(places->whole(1, limits::places));
  if (const auto prove = fields.optional("prove")) lesson.prove = prove->boolean();
  if (lesson.prove) require_labels(fields, lesson);
  if (lesson.prove && lesson.data.has_many_classes())
    fields.required("prove").fail(message("proof.many_classes", lesson.data.class_count()));
  read_prose(fields, lesson);
  lesson.guide = read_guide(fields, lesson);
  return lesson;
}

Variant read_variant(const Field& field, Json document, const Origin& origin,
                     const OpenTable& open) {
  const Fields fields(field, {"name", "set"});
  const std::string name = fields.required("name").name();
  for (const Field& setting : fields.required("set").members())
    summon_model(document, setting.json().key);
  for (const Field& setting : fields.required("set").members()) {
    if (setting.json().key.starts_with("compare")) setting.fail(message("lesson.nested_compare"));
    apply_setting(document, setting.json().key, setting.json(), setting.place());
  }
  return {name, read_run(document, origin, open)};
}

std::vector<Variant> read_variants(Json& document, const Origin& origin, const OpenTable& open) {
  if (document.find("compare") == nullptr) return {};
  Json plain = document;
  for (const char* key : {"compare", "notes", "show_model", "moments", "figures"}) plain.erase(key);
  std::vector<Variant> variants;
  for (const Field& field :
       Field(document, origin).member("compare").items(0, limits::comparisons)) {
    variants.push_back(read_variant(field, plain, origin, open));
  }
  return variants;
}

}  // namespace

Json lesson_for_table(const std::string& file) {
  const Json learner =
      Json::object().set("name", Json::string("learner")).set("kind", Json::string("perceptron"));
  return Json::object()
      .set("format", Json::number(current_format))
      .set("title", Json::string(file))
      .set("data", Json::object().set("file", Json::string(file)))
      .set("models", Json::list({learner}));
}

void check_format(const Field& format) {
  const std::int64_t version = format.whole(1, INT32_MAX);
  if (version > current_format)
    format.fail(message("lesson.newer_format", version, current_format));
}

Lesson read_lesson(Draft draft, const std::vector<Setting>& settings) {
  Json& document = draft.document;
  Origin origin{draft.file, {}};
  const Field whole(document, origin);
  if (!document.is(Json::Type::object)) whole.wanted(message("field.object"));
  if (document.find("events") != nullptr) throw Error(draft.file, message("lesson.is_trace"));

  Words changes;
  for (const Setting& setting : settings) summon_model(document, setting.key);
  for (Setting setting : settings) {
    origin.settings.push_back(setting.typed);
    mark_origin(setting.value, -static_cast<int>(origin.settings.size()));
    if (setting.changes_run()) {
      forget_claims(document);
      if (document.line > 0) changes.push_back(setting.typed);
    } else if (setting.changes_view()) {
      forget(document, "leave_out");
    }
    apply_setting(document, setting.key, setting.value, as_message(setting.typed));
  }

  if (document.find("format") == nullptr) whole.allow_only(lesson_keys());  // It may be misspelt.
  check_format(whole.member("format"));
  document.erase("$schema");
  Lesson lesson = read_run(document, origin, draft.open_table);
  lesson.compare = read_variants(document, origin, draft.open_table);
  lesson.document = std::move(document);
  lesson.changes = std::move(changes);
  lesson.guide.is_own_view =
      std::none_of(settings.begin(), settings.end(),
                   [](const Setting& setting) { return setting.changes_view(); });
  return lesson;
}

}  // namespace perceptrace
