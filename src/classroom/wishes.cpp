#include "classroom/wishes.hpp"

#include "classroom/exercise.hpp"

namespace perceptrace {
namespace {

/// Whether a variant has this setting's value anyway.
bool holds_anyway(const std::string& key, const Json& value) {
  return value.is(Json::Type::null) ||
         has({"keep=last", "arithmetic=exact", "early_stop=false", "order=shuffle"},
             key + "=" + value.text);
}

}  // namespace

const Words& dropped_keys() {
  static const Words keys = {"decay", "keep", "arithmetic"};
  return keys;
}

Wishes wishes_of(const Lesson& lesson, const std::vector<Setting>& settings,
                 std::optional<std::int64_t> epochs, std::optional<std::int64_t> updates) {
  const Model& examined = lesson.models[examined_perceptron(lesson)];
  if (lesson.any(&Model::is_smooth) && !lesson.view.model)
    throw Error(message("worksheet.has_network", examined.name));

  Wishes wishes{epochs, updates};
  for (const Setting& setting : settings) {
    std::string key = setting.key;
    for (const Model& model : lesson.models) {
      if (!setting.key.starts_with(model.name + ".")) continue;
      if (&model != &examined)
        throw Error(setting.typed, message("worksheet.other_model", examined.name));
      key.erase(0, model.name.size() + 1);
    }
    key = key.substr(0, key.find('.'));
    const bool is_dropped =
        has(dropped_keys(), key) || has({"order", "early_stop", "compare"}, key);
    const bool is_drawn = has({"weights", "bias", "threshold"}, key) &&
                          (setting.value.is(Json::Type::object) || !setting.key.ends_with(key));
    if (is_drawn || (is_dropped && !holds_anyway(key, setting.value)))
      throw Error(setting.typed, message("worksheet.cannot_keep", key));
    if (key == "epochs" && epochs.value_or(lesson.epochs) != lesson.epochs)
      throw Error(setting.typed, message("worksheet.two_epochs"));
    if (key == "epochs") wishes.epochs = lesson.epochs;
    wishes.keeps_rate |= key == "rate";
    wishes.keeps_weights |= key == "weights";
    wishes.keeps_bias |= key == "bias" || key == "threshold";
  }
  return wishes;
}

}  // namespace perceptrace
