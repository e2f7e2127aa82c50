// How a kind of model is written in a lesson. Each key is declared once. Reading, --set, the schema
// and the playground's controls all go by that declaration.
#pragma once

#include "json/field.hpp"
#include "lesson/model.hpp"

namespace perceptrace {

class Random;

struct Key {
  /// Where the playground offers a menu or a switch for it.
  enum class Drawer { none, learning, conventions };

  std::string name;
  std::string usual;  // as JSON: its default or, where it has none, an example
  std::string about;
  std::string schema;  // of its value, as the members of a JSON object
  Words choices;
  Drawer drawer = Drawer::none;
  bool is_list = false;  // so that --set needs no brackets for it

  static Key flag(std::string name, bool usual, std::string about);
  /// The first choice is the default. They stand in the order of their enum.
  static Key choice(std::string name, const Words& choices, std::string about,
                    Drawer drawer = Drawer::conventions);
  static Key positive(std::string name, std::string usual, std::string about);
  static Key list(std::string name, std::string usual, std::string about, std::string schema);
};

/// A model's entry in a lesson, read by its kind's keys.
class ModelFields : public Fields {
 public:
  ModelFields(const Field& entry, const std::vector<Key>& keys);

  /// Its default is written in where it is left out.
  Field value(std::string_view name) const;
  bool flag(std::string_view name) const { return value(name).boolean(); }
  template <class Enum>
  Enum choice(std::string_view name) const {
    return value(name).choice<Enum>(key(name).choices);
  }

 private:
  const Key& key(std::string_view name) const;
  const std::vector<Key>& keys_;
};

/// What a model can take for its targets, from the narrowest need to the widest.
/// `classes_or_numbers` leaves it to the data. `none` makes every column an input.
enum class Targets { two_classes, classes, classes_or_numbers, any_numbers, none };

/// A kind of model, as a lesson names it.
struct KindEntry {
  std::string name;
  std::string usual_model_name;
  std::string about;
  std::vector<Key> keys;  // after "name" and "kind"
  /// Fills in the model, whose name and labels are known, and draws its random start.
  void (*read)(const ModelFields& fields, const Lesson& lesson, Random& random, Model& model);
  bool learns = false;
  bool is_smooth = false;
  std::string schema;  // any more that the schema says of it as a whole
  Targets (*targets)(const Json& entry) = [](const Json&) { return Targets::two_classes; };

  // How a table, which names no kind, comes by one.
  std::string summoned_by;        // A setting of this key brings in a model of this kind.
  std::string table_keys = "{}";  // The lesson's keys that then suit it, as JSON.
  std::string for_many_classes;   // The kind that takes its place where there are more than two.

  Words key_names() const;
};

/// Every kind. The list is in kinds/registry.cpp.
const std::vector<KindEntry>& kinds();
/// The kind that a model's entry names, or null.
const KindEntry* kind_of_entry(const Json& entry);

/// Whether that kind was not asked for, and has another to take its place among many classes.
bool may_give_way(const Json& entry);

}  // namespace perceptrace
