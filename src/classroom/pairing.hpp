// Whose a handed-in file is. Where its name could mean two students, or one by chance, it is
// nobody's.
#pragma once

#include <map>
#include <set>

#include "classroom/roster.hpp"

namespace perceptrace {

class Pairing {
 public:
  explicit Pairing(const std::vector<Student>& students);
  /// Goes by the ids and names that stand as words in the file's name and in its folder's.
  std::optional<std::size_t> owner(const std::string& path) const;

 private:
  using Index = std::multimap<std::string, std::size_t>;
  static std::set<std::size_t> named_in(const std::string& text, const Index& index);
  std::set<std::size_t> claimed_by(const std::string& text,
                                   const std::set<std::size_t>& named) const;

  Words ids_;
  Index by_id_;
  Index by_name_;
  Index by_part_of_name_;
};

}  // namespace perceptrace
