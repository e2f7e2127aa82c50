#include "lesson/generators.hpp"

#include <cmath>

#include "lesson/limits.hpp"
#include "number/line.hpp"
#include "number/random.hpp"

namespace perceptrace {
namespace {

/// How many rows to draw for each of `groups` groups.
std::size_t read_count(const Fields& fields, std::size_t groups, std::size_t columns) {
  const std::size_t most = std::min(limits::rows, limits::cells / columns) / groups;
  return static_cast<std::size_t>(fields.whole("count", 50, 1, static_cast<std::int64_t>(most)));
}

double read_spread(const Field& field) {
  if (field.number() < 0) field.wanted(message("field.not_negative"));
  return read_drawable(field);
}

Rows blobs(const Field& recipe, Random& random) {
  const Fields fields(recipe, {"centers", "variance", "count", "places"});
  const std::vector<Field> centers = fields.required("centers").items(2, 2);
  const std::size_t columns = centers[0].items(1, limits::columns).size();
  const double deviation = std::sqrt(read_spread(fields.value_or("variance", Json::number(1))));
  const std::size_t count = read_count(fields, 2, columns);
  const int places = read_places(fields);

  Rows rows{Matrix(columns, 2 * count), Matrix(1, 2 * count)};
  for (std::size_t label = 0; label < 2; ++label) {
    std::vector<double> center;
    for (const Field& at : centers[label].items(columns, columns))
      center.push_back(read_drawable(at));
    for (std::size_t row = 0; row < count; ++row) {
      for (const double at : center)
        rows.x.append(round_draw(at + deviation * random.normal(), places));
      rows.targets.append(label);
    }
  }
  return rows;
}

Rows line(const Field& recipe, Random& random) {
  const Fields fields(recipe, {"weights", "bias", "gap", "count", "places"});
  const Field weights = fields.required("weights");
  weights.items(2, 2);
  const Line line{weights.numbers(), fields.value_or("bias", Json::number(0)).number()};
  const Field gap_field = fields.value_or("gap", Json::number(0));
  read_spread(gap_field);
  const Decimal gap = gap_field.number();
  const std::size_t count = read_count(fields, 1, 2);
  const int places = read_places(fields);

  Rows rows{Matrix(2, count), Matrix(1, count)};
  const auto draw = [&] { return round_draw(random.uniform(-1, 1), places); };
  for (std::size_t tries = 0; rows.x.rows() < count; ++tries) {
    if (tries > 1000 + 100 * rows.x.rows()) gap_field.fail(message("lesson.gap_too_wide"));
    const std::vector<Decimal> point{draw(), draw()};
    const Decimal z = line.z(point);
    if (abs(z) < gap) continue;
    for (const Decimal& at : point) rows.x.append(at);
    rows.targets.append(z >= 0 ? 1 : 0);
  }
  return rows;
}

}  // namespace

const Words& generator_names() {
  static const Words names = {"blobs", "line"};
  return names;
}

Rows generate(const Field& recipe, Random& random) {
  const std::string& name = recipe.json().key;
  return name == "blobs" ? blobs(recipe, random) : line(recipe, random);
}

double read_drawable(const Field& field) {
  const Decimal largest = Decimal::power_of_ten(limits::places);
  const Decimal value = field.number();
  if (abs(value) > largest) field.wanted(message("field.within", largest));
  return value.to_double();
}

int read_places(const Fields& fields) {
  return static_cast<int>(fields.whole("places", 2, 0, limits::places));
}

}  // namespace perceptrace
