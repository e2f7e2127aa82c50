#include "lesson/generators.hpp"

#include <cmath>

#include "message/limits.hpp"
#include "number/line.hpp"
#include "number/random.hpp"

namespace perceptrace {
namespace {

/// A number that a draw starts from, small enough for a double to keep its places.
double read_drawable(const Field& field) {
  const Decimal largest = Decimal::power_of_ten(limits::places);
  const Decimal value = field.number();
  if (abs(value) > largest) field.wanted(message("field.within", largest));
  return value.to_double();
}

int read_places(const Fields& fields) {
  return static_cast<int>(fields.whole("places", 2, 0, limits::places));
}

/// How many rows to draw for each of `groups` groups.
std::size_t read_count(const Fields& fields, std::size_t groups, std::size_t columns) {
  const std::size_t most = std::min(limits::rows, limits::cells / columns) / groups;
  return static_cast<std::size_t>(fields.whole("count", 50, 1, static_cast<std::int64_t>(most)));
}

double read_spread(const Field& field) {
  if (field.number() < 0) field.wanted(message("field.not_negative"));
  return read_drawable(field);
}

/// One for each class. Where the lesson names no more than two, the list may say how many there
/// are.
std::vector<Field> items_for(std::size_t classes, const Field& list) {
  return list.items(classes, classes > 2 ? classes : limits::classes);
}

Rows blobs(const Field& recipe, std::size_t classes, Random& random) {
  const Fields fields(recipe, {"centers", "variance", "count", "places"});
  const std::vector<Field> centers = items_for(classes, fields.required("centers"));
  const std::size_t columns = centers[0].items(1, limits::columns).size();
  const double deviation = std::sqrt(read_spread(fields.value_or("variance", Json::number(1))));
  const std::size_t count = read_count(fields, centers.size(), columns);
  const int places = read_places(fields);

  Rows rows{Matrix(columns, centers.size() * count), Matrix(1, centers.size() * count)};
  for (std::size_t label = 0; label < centers.size(); ++label) {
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

Rows line(const Field& recipe, std::size_t classes, Random& random) {
  if (classes > 2) recipe.fail(message("lesson.line_has_two_sides"));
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

/// Draws `count` points for each class. `polar` gives the radius and the angle, in turns, of one.
template <class Polar>
Rows round_about(const Fields& fields, std::size_t classes, Random& random, const Polar& polar) {
  const double noise = read_spread(fields.value_or("noise", Json::number(Decimal::of_units(5, 2))));
  const std::size_t count = read_count(fields, classes, 2);
  const int places = read_places(fields);
  Rows rows{Matrix(2, classes * count), Matrix(1, classes * count)};
  for (std::size_t label = 0; label < classes; ++label) {
    for (std::size_t row = 1; row <= count; ++row) {
      const auto [radius, turns] =
          polar(label, static_cast<double>(row) / static_cast<double>(count));
      const double angle = 2 * std::acos(-1.0) * turns;
      for (const double along : {std::cos(angle), std::sin(angle)}) {
        rows.x.append(round_draw(radius * along + noise * random.normal(), places));
      }
      rows.targets.append(label);
    }
  }
  return rows;
}

Rows rings(const Field& recipe, std::size_t classes, Random& random) {
  const Fields fields(recipe, {"radii", "noise", "count", "places"});
  std::vector<Decimal> usual = {1, Decimal::of_units(4, 1)};
  while (usual.size() < classes)
    usual.push_back(usual[0] + Decimal::of_units(6, 1) * (usual.size() - 1));
  std::vector<double> radii;
  for (const Field& radius : items_for(classes, fields.value_or("radii", Json::numbers(usual))))
    radii.push_back(read_spread(radius));
  return round_about(fields, radii.size(), random, [&](std::size_t label, double /*share*/) {
    return std::pair(radii[label], random.sample());
  });
}

Rows spiral(const Field& recipe, std::size_t classes, Random& random) {
  const Fields fields(recipe, {"turns", "noise", "count", "places"});
  const double turns = read_spread(fields.value_or("turns", Json::number(1)));
  return round_about(fields, classes, random, [&](std::size_t label, double share) {
    return std::pair(share,
                     turns * share + static_cast<double>(label) / static_cast<double>(classes));
  });
}

}  // namespace

const Words& generator_names() {
  static const Words names = {"blobs", "line", "rings", "spiral"};
  return names;
}

Rows generate(const Field& recipe, std::size_t classes, Random& random) {
  const std::string& name = recipe.json().key;
  const auto draw = name == "blobs"   ? blobs
                    : name == "line"  ? line
                    : name == "rings" ? rings
                                      : spiral;
  return draw(recipe, classes, random);
}

std::vector<Decimal> draw_uniform(const Field& field, std::size_t count, Random& random) {
  const Fields fields(field, {"uniform", "places"});
  const Field range = fields.required("uniform");
  const std::vector<Field> ends = range.items(2, 2);
  const double low = read_drawable(ends[0]);
  const double high = read_drawable(ends[1]);
  if (low > high) range.wanted(message("field.range"));
  const int places = read_places(fields);
  std::vector<Decimal> values(count);
  for (Decimal& value : values) value = round_draw(random.uniform(low, high), places);
  return values;
}

}  // namespace perceptrace
