// Reads the steps of a JSON trace, by the same entries from which ours are written.
#include <map>

#include "submission/writing.hpp"
#include "trace/trace_reader.hpp"

namespace perceptrace {
namespace {

using Values = std::map<Slot, Decimal>;

/// Whatever is not there stays blank.
void read_entries(const Field& owner, const std::vector<Entry>& entries, Values& values) {
  for (const auto& [key, form, slots, objects] : entries) {
    if (owner.json().find(key) == nullptr || form == Entry::Form::flag) continue;
    const Field field = owner.member(key);
    if (form == Entry::Form::number && !field.is(Json::Type::null))
      values[slots[0]] = field.number();
    if (form == Entry::Form::object) read_entries(field, objects[0], values);
    const std::size_t count = form == Entry::Form::list      ? slots.size()
                              : form == Entry::Form::objects ? objects.size()
                                                             : 0;
    if (count == 0 || key == "terms") continue;
    const std::vector<Field> items = field.items(count, count);
    for (std::size_t i = 0; i < count; ++i) {
      if (form == Entry::Form::list) values[slots[i]] = items[i].number();
      if (form == Entry::Form::objects) read_entries(items[i], objects[i], values);
    }
  }
}

class EventReader {
 public:
  explicit EventReader(const Exercise& exercise)
      : exercise_(exercise), model_(exercise.examined()) {
    for (const Place& at : model_.shape.places()) parameters_.push_back(model_.parameter_id(at));
  }

  WrittenStep step_of(const Field& event) const {
    const auto count = [&](const char* key) {
      return static_cast<std::size_t>(event.member(key).whole(0, INT32_MAX));
    };
    WrittenStep step{
        .epoch = count("epoch"), .row = count("row"), .answers = Answers(exercise_.boxes.size())};
    Values values;
    read_entries(event, model_.method().entries, values);
    step.givens.resize(exercise_.lesson.inputs.size() + exercise_.lesson.outputs.size());
    for (Slot input = 0; input < exercise_.lesson.inputs.size(); ++input) {
      if (values.contains(input)) step.givens[input] = values.at(input);
    }
    fill(values, step);
    read_updates(event, step);
    return step;
  }

  void read_updates(const Field& event, WrittenStep& step) const {
    if (event.json().find("updates") == nullptr) return;
    const Slot first = model_.method().first_parameter();
    std::map<std::size_t, Slot> gradients;
    for (const Change& change : model_.method().changes)
      gradients[change.parameter] = change.gradient;
    Values values;
    for (const Field& update : event.member("updates").items()) {
      const std::size_t parameter = update.member("param").one_of(parameters_);
      values[first + static_cast<Slot>(parameter)] = update.member("new").number();
      if (update.json().find("gradient") != nullptr && gradients.contains(parameter))
        values[gradients.at(parameter)] = update.member("gradient").number();
    }
    fill(values, step);
  }

 private:
  void fill(const Values& values, WrittenStep& step) const {
    for (std::size_t box = 0; box < exercise_.boxes.size(); ++box) {
      const auto found = values.find(exercise_.boxes[box].slot);
      if (found != values.end() && found->first != no_slot) step.answers[box] = found->second;
    }
  }

  const Exercise& exercise_;
  const Model& model_;
  Words parameters_;
};

}  // namespace

Writing writing_of_trace(std::string_view text, const std::string& file, const Exercise& exercise) {
  constexpr std::size_t most_models = 100;
  TraceReader trace(bytes_of(text), file);
  std::map<std::string, std::vector<Json>> by_model;
  std::string last_to_learn;
  while (std::optional<Json> json = trace.next()) {
    const std::string model = json->find("model") != nullptr ? json->find("model")->text : "";
    const bool is_step = json->find("event")->text == "step";
    const bool has_updates = json->find("updates") != nullptr;
    if ((!is_step && !has_updates) || by_model.size() > most_models ||
        by_model[model].size() > 2 * exercise.steps.size())
      continue;
    if (has_updates && (json->find("layers") != nullptr) == exercise.examined().is_smooth)
      last_to_learn = model;
    by_model[model].push_back(std::move(*json));
  }

  const std::string& name = exercise.examined().name;
  const EventReader reader(exercise);
  Writing writing{.has_column = std::vector<bool>(exercise.boxes.size())};
  for (Json& json : by_model[by_model.contains(name) ? name : last_to_learn]) {
    const Field event(json, trace.origin());
    if (json.find("event")->text == "step") {
      writing.lines.push_back(reader.step_of(event));
    } else if (!writing.lines.empty() &&
               writing.lines.back().epoch == event.member("epoch").whole(0, INT32_MAX)) {
      reader.read_updates(event, writing.lines.back());  // a batch's
    }
  }
  if (writing.lines.empty()) throw Error(file, message("grade.no_steps"));
  return writing;
}

}  // namespace perceptrace
