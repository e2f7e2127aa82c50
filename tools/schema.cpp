// Writes the kinds' keys into the lesson schema. With --check, it only says whether they are there.
//
//   build/schema docs/lesson.schema.json
#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "json/json_reader.hpp"
#include "lesson/keys.hpp"

using namespace perceptrace;

namespace {

Json object_of(const std::string& members) { return parse_json("{" + members + "}", "schema"); }

Json property_of(const Key& key) {
  return object_of(fmt::format(R"("description": {}, "default": {}, {})", json_string(key.about),
                               key.usual, key.schema));
}

Json definition_of(const KindEntry& kind) {
  const std::string name = json_string(kind.name);
  std::vector<Key> keys = {{"name", json_string(kind.usual_model_name),
                            "Required. The model's name, different from every other model's.",
                            R"("$ref": "#/$defs/name")"},
                           {"kind", name, kind.about, R"("const": )" + name}};
  keys.insert(keys.end(), kind.keys.begin(), kind.keys.end());
  Json properties = Json::object();
  for (const Key& key : keys) properties.set(key.name, property_of(key));
  return object_of(kind.schema)
      .set("type", Json::string("object"))
      .set("additionalProperties", Json::boolean(false))
      .set("properties", properties);
}

void write_kinds(Json& definitions) {
  Json names = Json::list();
  Json cases = Json::list();
  for (const KindEntry& kind : kinds()) {
    definitions.set(kind.name, definition_of(kind));
    names.items.push_back(Json::string(kind.name));
    cases.items.push_back(
        object_of(R"("if": {"required": ["kind"], "properties": {"kind": {"const": ")" + kind.name +
                  R"("}}}, "then": {"$ref": "#/$defs/)" + kind.name + R"("})"));
  }
  Json& model = *definitions.find("model");
  model.set("allOf", cases).find("properties")->find("kind")->set("enum", names);
}

}  // namespace

int main(int count, char** words) try {
  const std::string file = words[count - 1];
  std::ostringstream stored;
  stored << std::ifstream(file).rdbuf();
  Json schema = parse_json(stored.str(), file);
  write_kinds(*schema.find("$defs"));
  if (pretty(schema) == stored.str()) return 0;
  if (std::string_view(words[1]) != "--check") return std::ofstream(file) << pretty(schema) ? 0 : 2;
  fmt::print("{} is out of date. Run build/schema on it.\n", file);
  return 1;
} catch (const std::exception&) {
  std::puts("usage: schema [--check] docs/lesson.schema.json");
  return 2;
}
