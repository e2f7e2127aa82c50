#include "classroom/wishes.hpp"

#include "exercise/exercise.hpp"

namespace perceptrace {
namespace {

/// Whether a variant has this setting's value anyway.
bool holds_anyway(const std::string& key, const Json& value) {
  return value.is(Json::Type::null) ||
         has({"keep=last", "arithmetic=exact", "early_stop=false", "order=shuffle"},
             key + "=" + value.text);
}

bool is_whole(const Decimal& value) { return value.trimmed().places() == 0; }

/// A perceptron's rate and start are as a rule just one example's, and are drawn anew. But nobody
/// writes a whole rate or a zero start by chance: those are how a course sets its exercises.
void keep_what_the_file_chose(const Json& entry, const Model& model, Wishes& wishes) {
  const auto is_written = [&](const char* key) {
    return entry.find(key) != nullptr && entry.find(key)->line != 0;
  };
  const Perceptron* learner = model.kind->perceptron();
  const bool has_whole_rate = learner != nullptr && is_written("rate") && is_whole(learner->rate);
  wishes.keeps_rate |= has_whole_rate || learner == nullptr;
  if (learner == nullptr || entry.find("weights")->is(Json::Type::object)) return;
  if (!has_whole_rate && !(is_written("weights") && learner->start.is_zero())) return;
  wishes.keeps_weights = wishes.keeps_bias = true;
}

}  // namespace

const Words& dropped_keys() {
  static const Words keys = {"decay", "keep", "arithmetic", "goal"};
  return keys;
}

Wishes with_settings_kept(Wishes wishes, const Lesson& lesson,
                          const std::vector<Setting>& settings) {
  const std::size_t index = examined_model(lesson);
  const Model& examined = lesson.models[index];
  const std::optional<std::int64_t> epochs = wishes.epochs;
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
        has(dropped_keys(), key) || has({"order", "early_stop", "compare", "test"}, key);
    const bool is_drawn = has({"weights", "bias", "threshold"}, key) &&
                          (setting.value.is(Json::Type::object) || !setting.key.ends_with(key));
    if (is_drawn || (is_dropped && !holds_anyway(key, setting.value)))
      throw Error(setting.typed, message("worksheet.cannot_keep", key));
    if (key == "epochs" && epochs.value_or(lesson.epochs) != lesson.epochs)
      throw Error(setting.typed, message("worksheet.two_epochs"));
    if (key == "epochs") wishes.epochs = lesson.epochs;
    wishes.keeps_rate |= key == "rate";
    wishes.keeps_weights |= key == "weights";
    wishes.keeps_bias |= key == "bias" || key == "threshold" || key == "biases";
  }
  if (wishes.is_own_lesson)
    keep_what_the_file_chose(lesson.document.find("models")->items[index], examined, wishes);
  const Perceptron* learner = examined.kind->perceptron();
  if (learner == nullptr) return wishes;
  if (learner->pick == Pick::random_mistake) throw Error(message("worksheet.cannot_keep", "pick"));
  const std::vector<Decimal> start = examined.start.all_exact();
  wishes.wants_whole_numbers = wishes.keeps_rate && is_whole(learner->rate) &&
                               lesson.data.x.places() == 0 &&
                               std::all_of(start.begin(), start.end(), is_whole);
  const bool has_no_bias = !examined.learns_bias && learner->start.bias == 0;
  wishes.needs_new_rows = wishes.wants_whole_numbers || has_no_bias || wishes.keeps_weights;
  return wishes;
}

}  // namespace perceptrace
