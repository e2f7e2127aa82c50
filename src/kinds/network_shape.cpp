// Turns "hidden": [8, 8] into layers.
#include <cmath>

#include "kinds/layers.hpp"
#include "kinds/network.hpp"
#include "message/limits.hpp"

namespace perceptrace {
namespace {

Json draw_within(double reach) {
  const Decimal end = Decimal::shortest(reach).significant(2);
  const int places = std::clamp(2 - end.magnitude(), 0, limits::places);
  return Json::object()
      .set("uniform", Json::numbers({-end, end}))
      .set("places", Json::number(places));
}

/// Glorot and Bengio's range (2010), which keeps signals about the same size from layer to layer.
double usual_reach(std::size_t inputs, std::size_t units) {
  return std::sqrt(6 / static_cast<double>(inputs + units));
}

Json layer_of(std::size_t units, std::string_view activation) {
  return Json::object()
      .set("units", Json::number(units))
      .set("activation", Json::string(activation));
}

/// Numbers to be fitted may be of any size, so the output starts at theirs.
void start_near(const Matrix& targets, double reach, Json& output) {
  const Scaling spread = fit_scaling(targets, Scale::standard, 0);
  std::vector<Decimal> means;
  for (const Decimal& mean : spread.offsets) means.push_back(mean.significant(4));
  const double widest = std::max_element(spread.spreads.begin(), spread.spreads.end())->estimate();
  output.set("weights", draw_within(std::clamp(reach * widest, 1e-9, 1e14)))
      .set("biases", Json::numbers(means));
}

Json new_layers(const std::vector<std::size_t>& hidden, const Lesson& lesson) {
  const Dataset& data = lesson.data;
  Json layers = Json::list();
  std::size_t inputs = lesson.inputs.size();
  const auto add = [&](std::size_t units, std::string_view activation) {
    const double reach = usual_reach(std::exchange(inputs, units), units);
    layers.items.push_back(layer_of(units, activation)
                               .set("weights", draw_within(reach))
                               .set("biases", Json::string("zero")));
    return reach;
  };
  for (const std::size_t units : hidden) add(units, "tanh");
  if (data.has_many_classes()) {
    add(data.class_count(), "softmax");
  } else if (data.labelled) {
    add(lesson.outputs.size(), lesson.labels.rest == 0 ? "sigmoid" : "tanh");
  } else {
    const double reach = add(lesson.outputs.size(), "linear");
    if (data.rows() > 0) start_near(data.targets, reach, layers.items.back());
  }
  return layers;
}

/// Adam, with enough updates in an epoch that the usual hundred epochs will do.
void choose_training(const ModelFields& fields, const Lesson& lesson) {
  constexpr std::size_t usual_batch = 32;
  const std::size_t rows = lesson.data.rows();
  const bool gives_shares =
      lesson.data.has_many_classes() || (lesson.data.labelled && lesson.labels.rest == 0);
  if (gives_shares) fields.value_or("loss", Json::string("cross_entropy"));
  if (fields.value_or("optimizer", Json::string("adam")).json().text == "adam")
    fields.value_or("rate", Json::number(Decimal::of_units(rows < usual_batch ? 5 : 1, 2)));
  if (rows >= 2 * usual_batch)
    fields.value_or("batch", Json::number(std::min(rows / usual_batch, usual_batch)));
  if (fields.optional("batch")) fields.value_or("reduce", Json::string("mean"));
}

/// The old layers' functions stay, and so do their draws. Weights that were written out cannot.
Json reshaped_layers(const std::vector<std::size_t>& hidden, const std::vector<Field>& old) {
  const auto like = [](const Json& layer) {
    Json kept = layer;
    if (const Json* weights = layer.find("weights");
        weights != nullptr && weights->is(Json::Type::list)) {
      kept.set("units", Json::number(weights->items.size()));
      kept.erase("weights");
    }
    if (const Json* biases = layer.find("biases");
        biases != nullptr && biases->is(Json::Type::list))
      kept.erase("biases");
    return kept;
  };
  for (const Field& layer : old) layer.members();  // Each must be an object.
  Json layers = Json::list();
  for (const std::size_t units : hidden) {
    Json layer = old.size() > 1 ? like(old[std::min(layers.items.size(), old.size() - 2)].json())
                                : layer_of(units, "tanh");
    layer.set("units", Json::number(units)).erase("names");
    layers.items.push_back(std::move(layer));
  }
  layers.items.push_back(like(old.back().json()));
  return layers;
}

}  // namespace

void reshape_network(const ModelFields& fields, const Lesson& lesson) {
  const Field sizes = fields.required("hidden");
  std::vector<std::size_t> hidden;
  for (const Field& size :
       sizes.is(Json::Type::list) ? sizes.items(0, limits::layers - 1) : std::vector{sizes}) {
    if (const std::int64_t units = size.whole(0, limits::columns); units > 0)
      hidden.push_back(static_cast<std::size_t>(units));
  }
  const auto old = fields.optional("layers");
  if (!old) choose_training(fields, lesson);
  Json layers =
      old ? reshaped_layers(hidden, old->items(1, limits::layers)) : new_layers(hidden, lesson);
  fields.object().json().set("layers", std::move(layers)).set("hidden", Json());
}

}  // namespace perceptrace
