#include "trace/compare.hpp"

#include <algorithm>

#include "message/text.hpp"

namespace perceptrace {
namespace {

struct Mismatch {
  std::string path;
  const Json* expected;
  const Json* actual;  // null where it is absent
};

class Comparer {
 public:
  Comparer(const Origin& expected, const Origin& actual) : expected_(expected), actual_(actual) {}

  std::optional<Mismatch> first_mismatch(const Json& expected, const Json* actual,
                                         const Decimal& tolerance) const {
    const Mismatch here{"", &expected, actual};
    if (actual == nullptr || expected.type != actual->type) return here;
    if (expected.is(Json::Type::list) && expected.items.size() != actual->items.size()) return here;
    if (expected.text != actual->text) {
      if (!expected.is(Json::Type::number) ||
          abs(number(expected, expected_) - number(*actual, actual_)) > tolerance) {
        return here;
      }
    }
    const bool is_object = expected.is(Json::Type::object);
    for (std::size_t i = 0; i < expected.items.size(); ++i) {
      const Json& item = expected.items[i];
      const bool in_place = i < actual->items.size() && actual->items[i].key == item.key;
      const Json* twin = in_place ? &actual->items[i] : actual->find(item.key);
      if (auto found = first_mismatch(item, twin, is_count(item.key) ? 0 : tolerance)) {
        found->path.insert(0, is_object ? "." + item.key : "[" + std::to_string(i) + "]");
        return found;
      }
    }
    return std::nullopt;
  }

 private:
  /// No tolerance makes one row or one count into another.
  static bool is_count(std::string_view key) {
    return key == "epoch" || key == "row" || key == "epochs" || key == "mistakes" ||
           key == "wrong" || key == "test_wrong";
  }
  static Decimal number(Json value, const Origin& origin) { return Field(value, origin).number(); }

  const Origin& expected_;
  const Origin& actual_;
};

/// Only a network's events have a loss. Any other that is not exact says so.
Decimal default_tolerance(const Json& event) {
  return event.find("loss") != nullptr || event.find("inexact") != nullptr
             ? Decimal::power_of_ten(-9)
             : 0;
}

Json member_or_null(const Json& object, std::string_view key) {
  const Json* member = object.find(key);
  return member != nullptr ? *member : Json();
}

/// Puts the fields in the order in which a step works them out, so that the first difference is the
/// cause and not one of its effects, however the file orders its keys.
void sort_by_cause(Json& event) {
  static const Words order = {"event",  "name", "model",  "epoch",   "row",  "x",
                              "target", "stop", "epochs", "weights", "bias", "terms",
                              "sum",    "z",    "layers", "y",       "error"};
  const auto rank = [](const Json& member) {
    return std::find(order.begin(), order.end(), member.key);
  };
  std::stable_sort(event.items.begin(), event.items.end(),
                   [&](const Json& a, const Json& b) { return rank(a) < rank(b); });
}

Difference difference_of(Json expected, const Json& actual, const Comparer& comparer,
                         const Decimal& tolerance) {
  if (expected.is(Json::Type::null) || actual.is(Json::Type::null)) {
    return {expected.is(Json::Type::null) ? actual : expected, "event",
            member_or_null(expected, "event"), member_or_null(actual, "event")};
  }
  sort_by_cause(expected);
  const Mismatch mismatch = comparer.first_mismatch(expected, &actual, tolerance).value();
  return {expected, mismatch.path.substr(1), *mismatch.expected,
          mismatch.actual != nullptr ? *mismatch.actual : Json()};
}

/// "updates[1].new" in the lesson's terms: "updates, w2, new".
std::string field_in_words(const Difference& difference) {
  const Words parts = split(replaced(replaced(difference.path, "]", ""), "[", "."), ".");
  Words words;
  const Json* at = &difference.event;
  for (const std::string& part : parts) {
    if (at == nullptr || !at->is(Json::Type::list)) {
      words.push_back(part);
      at = at != nullptr ? at->find(part) : nullptr;
      continue;
    }
    const auto index = static_cast<std::size_t>(read_literal(part).value.units());
    const std::string prefix = at->key == "weights" && parts.size() == 2 ? "w" : "#";
    at = index < at->items.size() ? &at->items[index] : nullptr;
    const Json* name = at != nullptr ? at->find("param") : nullptr;
    words.push_back(name != nullptr ? name->text : prefix + std::to_string(index + 1));
  }
  return joined(words, " › ");
}

}  // namespace

std::optional<Difference> compare_traces(TraceReader& expected, TraceReader& actual,
                                         const std::optional<Decimal>& tolerance) {
  const Comparer comparer(expected.origin(), actual.origin());
  std::optional<Difference> first;
  for (;;) {
    const std::optional<Json> wanted = expected.next();
    if (wanted && actual.skip_twin_of(expected)) continue;
    const std::optional<Json> found = actual.next();
    if (!wanted && !found) return first;
    const Decimal allowed = tolerance ? *tolerance : wanted ? default_tolerance(*wanted) : 0;
    if (wanted && found && !comparer.first_mismatch(*wanted, &*found, allowed)) continue;
    if (first) {
      ++first->following;
    } else {
      first = difference_of(wanted.value_or(Json()), found.value_or(Json()), comparer, allowed);
    }
  }
}

std::string describe(const Difference& difference, const Language& say) {
  const auto text = [&](std::string_view key) {
    return member_or_null(difference.event, key).text;
  };
  const auto value = [&](const Json& json) {
    return json.is(Json::Type::null) ? say("diff.absent") : shortened(compact(json), 200);
  };
  const std::string where =
      !text("row").empty()     ? say("diff.at_row", text("model"), text("epoch"), text("row"))
      : !text("epoch").empty() ? say("diff.at_epoch", text("model"), text("epoch"))
      : !text("name").empty()  ? say("diff.at_comparison", text("model"), text("name"))
                               : say("diff.at_result", text("model"));
  const Words lines = {
      printable(say("diff.first", where, field_in_words(difference))),
      "  " + say("diff.expected", value(difference.expected)),
      "  " + say("diff.actual", value(difference.actual)),
      difference.following > 0 ? say("diff.following", difference.following) : say("diff.only")};
  return joined(lines, "\n") + "\n";
}

Json difference_json(const std::optional<Difference>& difference) {
  Json json = Json::object();
  json.set("same", Json::boolean(!difference));
  if (!difference) return json;
  Json first = Json::object();
  for (const char* key : {"model", "epoch", "row"})
    first.set(key, member_or_null(difference->event, key));
  first.set("field", Json::string(difference->path.substr(0, difference->path.find_first_of(".["))))
      .set("expected", difference->expected)
      .set("actual", difference->actual)
      .set("path", Json::string(difference->path));
  return json.set("first", first).set("following", Json::number(difference->following));
}

}  // namespace perceptrace
