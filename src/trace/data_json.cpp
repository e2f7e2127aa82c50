#include "trace/data_json.hpp"

#include "message/limits.hpp"

namespace perceptrace {
namespace {

using Columns = std::vector<std::size_t>;

Json table_json(const Dataset& data) {
  const TableUse& table = *data.table;
  const LeftOut& left = table.left_out;
  Json inputs = Json::list();
  Json values = Json::list();
  for (const auto& [column, value] : table.inputs) {
    inputs.items.push_back(Json::number(column + 1));
    values.items.push_back(value ? Json::string(*value) : Json());
  }
  Json outputs = Json::list();
  for (const std::size_t column : table.outputs) outputs.items.push_back(Json::number(column + 1));
  Words unused;
  for (const Words* names : {&left.numbers, &left.text, &left.ids, &left.empty})
    unused.insert(unused.end(), names->begin(), names->end());

  Json json = Json::object();
  json.set("columns", Json::strings(table.columns))
      .set("header", Json::boolean(table.has_header))
      .set("spellings", Json::strings(table.spellings))
      .set("inputs", inputs);
  if (std::any_of(table.inputs.begin(), table.inputs.end(),
                  [](const Source& in) { return in.value; }))
    json.set("values", values);
  if (!table.classes.empty() && table.classes != data.class_names)
    json.set("classes", Json::strings(table.classes));
  return json.set("outputs", outputs)
      .set("against_rest", Json::boolean(table.against_rest))
      .set("unused_columns", Json::strings(unused))
      .set("title_rows", Json::number(left.title_rows))
      .set("footer_rows", Json::number(left.footer_rows))
      .set("incomplete_rows", Json::number(left.incomplete_rows))
      .set("other_class_rows", Json::number(left.other_class_rows))
      .set("checksum", Json::string(std::to_string(data.checksum())));
}

void read_table_use(const Field& field, Lesson& lesson) {
  TableUse& use = lesson.data.table.emplace();
  use.columns = field.member("columns").names(2 * limits::columns);
  use.has_header = field.member("header").boolean();
  use.against_rest = field.member("against_rest").boolean();
  const auto positions = [&](const char* key, std::size_t count) {
    Columns columns;
    for (const Field& item : field.member(key).items(count, count)) {
      columns.push_back(static_cast<std::size_t>(
          item.whole(1, static_cast<std::int64_t>(use.columns.size())) - 1));
    }
    return columns;
  };
  for (const std::size_t column : positions("inputs", lesson.inputs.size()))
    use.inputs.push_back({column});
  if (field.json().find("values") != nullptr) {
    const std::vector<Field> values =
        field.member("values").items(use.inputs.size(), use.inputs.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!values[i].is(Json::Type::null)) use.inputs[i].value = values[i].text();
    }
  }
  if (field.json().find("spellings") != nullptr) {
    for (const Field& example : field.member("spellings").items(0, use.columns.size()))
      use.spellings.push_back(example.text());
  }
  use.spellings.resize(use.columns.size());
  use.classes = lesson.data.class_names;
  if (field.json().find("classes") != nullptr) {
    const std::vector<Field> names = field.member("classes").items(0, use.classes.size());
    for (std::size_t i = 0; i < names.size(); ++i) use.classes[i] = names[i].text();
  }
  use.outputs = positions("outputs", lesson.outputs.size());
}

}  // namespace

std::vector<Decimal> exactly(std::size_t count, const Field& list) {
  list.items(count, count);
  return list.numbers();
}

Json data_json(const Lesson& lesson) {
  const Dataset& data = lesson.data;
  Json json = Json::object();
  json.set("rows", Json::number(data.rows()))
      .set("inputs", Json::strings(lesson.plain_inputs()))
      .set("outputs", Json::strings(lesson.outputs));
  if (data.labelled && !data.has_many_classes())
    json.set("labels", Json::numbers({lesson.labels.rest, lesson.labels.fire}));
  if (!data.class_names.empty()) json.set("classes", Json::strings(data.class_names));
  if (const auto& scaling = data.scaling) {
    json.set("scaling", Json::object()
                            .set("places", Json::number(scaling->places))
                            .set("offsets", Json::numbers(scaling->offsets))
                            .set("spreads", Json::numbers(scaling->spreads)));
  }
  if (const auto& features = lesson.features) {
    json.set("features", Json::strings(features->texts))
        .set("feature_places", Json::number(features->places));
  }
  if (lesson.test) json.set("test_rows", Json::number(lesson.test->rows()));
  if (lesson.test && !lesson.test->origins.empty()) {
    Json held_out = Json::list();
    for (const std::uint32_t origin : lesson.test->origins)
      held_out.items.push_back(Json::number(origin + 1));
    json.set("held_out", std::move(held_out));
  }
  if (data.table) json.set("table", table_json(data));
  return json;
}

void read_data_json(const Field& data, Lesson& lesson) {
  const auto has = [&](const char* key) { return data.json().find(key) != nullptr; };
  lesson.inputs = data.member("inputs").names(limits::columns);
  if (!data.member("outputs").items().empty())
    lesson.outputs = data.member("outputs").names(limits::columns);
  lesson.data.labelled =
      has("labels") || (has("classes") && data.member("classes").items().size() > 2);
  if (has("labels")) lesson.labels.rest = exactly(2, data.member("labels"))[0] < 0 ? -1 : 0;
  if (has("classes") && lesson.data.labelled) {
    for (const Field& name : data.member("classes").items(2, limits::classes))
      lesson.data.class_names.push_back(name.text());
  }
  if (has("scaling")) {
    const Field field = data.member("scaling");
    Scaling& scaling = lesson.data.scaling.emplace();
    scaling.places = static_cast<int>(field.member("places").whole(0, limits::places));
    scaling.offsets = exactly(lesson.inputs.size(), field.member("offsets"));
    for (const Field& spread :
         field.member("spreads").items(lesson.inputs.size(), lesson.inputs.size())) {
      scaling.spreads.push_back(spread.positive());
    }
  }
  if (has("table")) read_table_use(data.member("table"), lesson);
  if (!has("features")) return;
  const auto places = static_cast<int>(data.member("feature_places").whole(0, limits::places));
  lesson.features = read_features(data.member("features"), lesson.inputs, places);
  lesson.inputs = lesson.features->names();
}

}  // namespace perceptrace
