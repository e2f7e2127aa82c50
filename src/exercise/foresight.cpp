#include "exercise/foresight.hpp"

#include <set>

namespace perceptrace {

std::vector<const Misconception*> usual_forms(const Model& model) {
  std::vector<const Misconception*> forms;
  std::set<std::string_view> met;
  for (const Misconception& wrong : model.misconceptions()) {
    if (met.insert(wrong.cause).second && !wrong.in_doubles &&
        wrong.course == Misconception::Course::as_set)
      forms.push_back(&wrong);
  }
  return forms;
}

std::optional<Sign> first_sign(const Exercise& exercise, const Misconception& wrong,
                               const Habits& habits) {
  const Decimal rounding = exercise.is_exact ? 0 : Decimal::of_units(3, sheet_places);
  Pencil pencil(exercise, habits);
  for (Sign sign{&wrong}; pencil.begin_step(); ++sign.step) {
    for (std::size_t box = 0; box < exercise.boxes.size(); ++box) {
      const std::optional<Decimal> value = pencil.work_out(box);
      if (value && exercise.boxes[box].holds != Box::Holds::updates &&
          abs(*value - exercise.key[sign.step][box]) > rounding)
        sign.values.emplace_back(box, *value);
    }
    if (!sign.values.empty()) return sign;
  }
  return std::nullopt;
}

std::vector<Sign> first_signs(const Exercise& exercise) {
  std::vector<Sign> signs;
  for (const Misconception* wrong : usual_forms(exercise.examined())) {
    if (auto sign = first_sign(exercise, *wrong, Habits(exercise, {wrong})))
      signs.push_back(std::move(*sign));
  }
  return signs;
}

}  // namespace perceptrace
