// Who is in the class, and whose a handed-in file is.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "lesson/sheet.hpp"

namespace perceptrace {

constexpr std::size_t most_students = 10'000;

struct Student {
  std::string id;  // fit for a file's name
  std::string name;
};

std::vector<Student> numbered_students(std::size_t count);
/// Ids come from an id column or, failing that, from the names or the first column.
std::vector<Student> read_roster(const Sheet& sheet, const std::string& file);

/// Whether an id can be a file's name, and lead to no other folder.
bool is_safe_id(const std::string& id);

/// Finds students by an id that stands as a word in a file's name or, failing that, its folder's.
class Pairing {
 public:
  explicit Pairing(const std::vector<Student>& students);
  /// Nothing where no id fits, or where two do.
  std::optional<std::size_t> owner(const std::string& path) const;

 private:
  std::set<std::size_t> named_in(const std::string& written) const;

  std::map<std::string, std::size_t> by_id_;
};

}  // namespace perceptrace
