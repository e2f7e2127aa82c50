#include "lesson/read_model.hpp"

#include "lesson/lesson.hpp"

namespace perceptrace {

Model read_model(const Field& field, const Lesson& lesson, Random& random) {
  Words names;
  Words all_keys;
  for (const KindEntry& kind : kinds()) {
    names.push_back(kind.name);
    for (const std::string& key : kind.key_names()) {
      if (!has(all_keys, key)) all_keys.push_back(key);
    }
  }
  if (field.json().find("kind") == nullptr) field.allow_only(all_keys);  // It may be misspelt.
  const KindEntry& kind = kinds()[field.member("kind").one_of(names)];

  if (lesson.data.has_many_classes() && kind.targets(field.json()) == Targets::two_classes)
    field.fail(message("lesson.two_classes_only", kind.name, lesson.data.class_names.size()));
  const ModelFields fields(field, kind.keys);
  Model model{.name = fields.required("name").name(),
              .labels = lesson.labels,
              .learns = kind.learns,
              .is_smooth = kind.is_smooth,
              .is_rounded = kind.is_smooth};
  kind.read(fields, lesson, random, model);
  return model;
}

}  // namespace perceptrace
