#include "web/edits.hpp"

#include <cmath>

#include "json/json_reader.hpp"
#include "lesson/keys.hpp"
#include "lesson/read_guide.hpp"
#include "lesson/write_start.hpp"
#include "message/text.hpp"
#include "number/random.hpp"

namespace perceptrace {
namespace {

/// What the author noticed, and compared it with, was true of another run.
Json changed_document(const Lesson& lesson) {
  Json document = lesson.document;
  forget_claims(document);
  document.erase("compare");
  return document;
}

double distance(Point a, Point b) { return length(a - b); }

std::optional<std::size_t> row_under(const Matrix& x, const Axes& plane, Point at) {
  std::optional<std::size_t> nearest;
  double reach = 13;
  for (std::size_t row = 0; row < x.rows(); ++row) {
    const double away = distance(
        at, plane.pixel(x.at(row, 0).estimate(), x.columns() > 1 ? x.at(row, 1).estimate() : 0));
    if (away > reach) continue;
    reach = away;
    nearest = row;
  }
  return nearest;
}

/// Rounded to a few steps between ticks, so that the numbers stay easy to check.
Decimal snapped(const Range& range, double share) {
  const auto places = static_cast<int>(std::ceil(-std::log10(range.tick_step() / 5) - 1e-9));
  return Decimal::shortest(range.at(std::clamp(share, 0.0, 1.0))).rounded(places);
}

constexpr std::string_view added_network = "network";

Json& network_in(Json& document, const Lesson& lesson) {
  std::vector<Json>& models = document.find("models")->items;
  if (const auto index = edited_network(lesson)) return models[*index];
  if (lesson.data.table) {  // It gets the network that --set hidden gives a table.
    const Json& network = models.emplace_back(Json::object()
                                                  .set("name", Json::string(added_network))
                                                  .set("kind", Json::string("network")));
    for (const Json& member : parse_json(kind_of_entry(network)->table_keys, "").items)
      document.set(member.key, member);
    return document.find("models")->items.back();
  }
  constexpr int enough_epochs = 1000;
  if (read_literal(document.find("epochs")->text).value < enough_epochs)
    document.set("epochs", Json::number(enough_epochs));
  const bool rests_below_zero = document.find("labels")->items[0].text == "-1";
  const std::size_t units =
      lesson.data.has_many_classes() ? lesson.data.class_count() : lesson.outputs.size();
  const Json output = Json::object()
                          .set("units", Json::number(units))
                          .set("activation", Json::string(lesson.data.has_many_classes() ? "softmax"
                                                          : rests_below_zero             ? "tanh"
                                                                             : "sigmoid"));
  return models.emplace_back(
      Json::object()
          .set("name", Json::string(added_network))
          .set("kind", Json::string("network"))
          .set("layers", Json::list({output}))
          .set("rate", Json::of(Json::Type::number, lesson.data.has_many_classes() ? "0.1" : "0.5"))
          .set("goal", Json::of(Json::Type::number, "0.02")));
}

}  // namespace

bool has_editable_points(const Lesson& lesson) {
  constexpr std::size_t most_points = 1000;
  return !lesson.data.classes.empty() && lesson.plain_inputs().size() <= 2 && !lesson.test &&
         lesson.order != Order::listed && lesson.data.rows() <= most_points;
}

WrittenRows rows_of(const Dataset& data) {
  WrittenRows rows;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    rows.push_back((data.plain_x ? *data.plain_x : data.x).row(row));
    for (const Decimal& target : data.targets.row(row)) rows.back().push_back(target);
  }
  return rows;
}

Json with_rows(Json document, const Lesson& lesson, const WrittenRows& rows) {
  Json list = Json::list();
  for (const std::vector<Decimal>& row : rows) list.items.push_back(Json::numbers(row));
  if (!lesson.data.class_names.empty())
    document.set("classes", Json::strings(lesson.data.class_names));
  document.set("inputs", Json::strings(lesson.plain_inputs()))
      .set("data", Json::object().set("rows", std::move(list)));
  return document;
}

Json with_inputs(Json document, std::size_t inputs) {
  const auto drop_misfit = [&](Json& owner, const Json* weights) {
    if (weights->is(Json::Type::list) && weights->items.size() != inputs) owner.erase("weights");
  };
  for (Json& model : document.find("models")->items) {
    if (const Json* weights = model.find("weights")) drop_misfit(model, weights);
    Json* first = model.find("layers") != nullptr ? model.find("layers")->items.data() : nullptr;
    if (first != nullptr && first->find("weights")->is(Json::Type::list))
      drop_misfit(*first, first->find("weights")->items.data());
  }
  return document;
}

Json with_gesture(const Lesson& lesson, const Axes& plane, const Gesture& gesture) {
  const Dataset& data = lesson.data;
  const std::optional<std::size_t> held =
      row_under(data.plain_x ? *data.plain_x : data.x, plane, gesture.from);
  const Point shares = plane.shares(gesture.to);
  const bool is_inside = std::min(shares.x, shares.y) >= 0 && std::max(shares.x, shares.y) <= 1;
  const bool is_drag = distance(gesture.from, gesture.to) > 0;
  const bool adds = !held && !is_drag && is_inside && gesture.tool <= Tool::add_resting;
  if (!has_editable_points(lesson) || (!held && !adds)) return lesson.document;

  WrittenRows rows = rows_of(data);
  const auto pointed_at = [&](const Decimal& target) {
    std::vector<Decimal> row = {snapped(plane.x, shares.x), snapped(plane.y, shares.y)};
    row.resize(lesson.plain_inputs().size());
    row.push_back(target);
    return row;
  };
  if (adds) {
    rows.push_back(
        pointed_at(gesture.tool == Tool::add_firing ? lesson.labels.fire : lesson.labels.rest));
  } else if (is_drag) {
    rows[*held] = pointed_at(rows[*held].back());
  } else if (gesture.tool != Tool::remove) {
    rows[*held].back() = lesson.labels.opposite(data.classes[*held]);
  } else {
    if (rows.size() == 1) throw Error(message("play.last_point"));
    rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(*held));
  }

  // The rows are written out as they are drawn: after any scaling, and wherever they came from.
  Json document = changed_document(lesson);
  for (const char* key : {"notes", "scale", "scale_places"}) document.erase(key);
  return with_rows(std::move(document), lesson, rows);
}

Json with_random_weights(const Lesson& lesson, std::uint32_t seed) {
  // The numbers are written out, since a new seed would draw new rows too.
  Random random(seed);
  Json document = changed_document(lesson);
  for (std::size_t index = 0; index < lesson.models.size(); ++index) {
    const Model& model = lesson.models[index];
    if (!model.learns) continue;
    std::vector<Decimal> start = model.start.all_exact();
    const std::vector<Place> places = model.shape.places();
    for (std::size_t i = 0; i < start.size(); ++i) {
      if (!places[i].is_bias || model.learns_bias) start[i] = round_draw(random.uniform(-1, 1), 2);
    }
    write_start(document.find("models")->items[index], model, start);
  }
  return document;
}

std::optional<std::size_t> edited_network(const Lesson& lesson) {
  std::vector<std::size_t> networks;
  for (std::size_t index = 0; index < lesson.models.size(); ++index) {
    if (!lesson.models[index].is_smooth) continue;
    if (lesson.models[index].name == added_network) return index;
    networks.push_back(index);
  }
  return networks.size() == 1 ? std::optional(networks[0]) : std::nullopt;
}

Json with_hidden_layers(const Lesson& lesson, const std::string& sizes, const Json& shelved) {
  Json document = changed_document(lesson);
  std::vector<Json>& models = document.find("models")->items;
  if (trimmed(sizes).empty() && !edited_network(lesson)) return document;
  if (trimmed(sizes).empty() && models.size() > 1 && lesson.models.back().name == added_network) {
    models.pop_back();
    return document;
  }
  const bool has_shelved = shelved.is(Json::Type::object);
  Json& network = has_shelved && !edited_network(lesson) ? models.emplace_back(shelved)
                                                         : network_in(document, lesson);
  if (has_shelved && network.find("layers")->items.size() == 1)
    network.set("layers", *shelved.find("layers"));
  Json hidden = Json::list();
  for (const std::string& size : split(replaced(replaced(sizes, "，", " "), ",", " "), " ")) {
    if (!size.empty())
      hidden.items.push_back(read_literal(size) ? Json::of(Json::Type::number, size)
                                                : Json::string(size));
  }
  network.set("hidden", std::move(hidden));
  return document;
}

Json with_hidden_activation(const Lesson& lesson, const std::string& name) {
  Json document = changed_document(lesson);
  std::vector<Json>& layers = network_in(document, lesson).find("layers")->items;
  for (std::size_t layer = 0; layer + 1 < layers.size(); ++layer)
    layers[layer].set("activation", Json::string(name));
  return document;
}

}  // namespace perceptrace
