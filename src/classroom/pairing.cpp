#include "classroom/pairing.hpp"

#include <algorithm>

namespace perceptrace {
namespace {

constexpr std::size_t npos = std::string::npos;

/// Without the numbers that others put there: a browser's in "s001 (2)", and Moodle's in
/// "Name_37_assignsubmission_file".
std::string as_the_student_wrote_it(std::string_view written) {
  std::string name = folded(written);
  for (const char digit : std::string_view("0123456789"))
    name = replaced(name, std::string(" (") + digit + ")", "");
  if (const std::size_t mark = name.find("_assignsubmission_"); mark != npos && mark > 0) {
    const std::size_t before = name.find_last_not_of("0123456789", mark - 1);
    if (before != npos && name[before] == '_') name.erase(before, mark - before);
  }
  return replaced(name, " ", "_");
}

/// Whether an id could stand in a file's name for another reason, as in "hw 2" or "May 2027".
bool may_be_chance(const std::string& id) {
  if (id.find_first_not_of("0123456789") != npos)
    return id.size() < 3 && id.find_first_of("0123456789") == npos;
  return id.size() < 4 || (id.size() == 4 && id.starts_with("20"));
}

}  // namespace

Pairing::Pairing(const std::vector<Student>& students) {
  for (const Student& student : students) {
    by_id_.emplace(folded(student.id), ids_.size());
    if (!student.name.empty()) by_name_.emplace(as_the_student_wrote_it(student.name), ids_.size());
    ids_.push_back(folded(student.id));
  }
}

std::set<std::size_t> Pairing::named_in(const std::string& text, const Index& index) {
  std::set<std::size_t> found;
  std::size_t covered = 0;  // A word inside a longer match is no second one.
  for (std::size_t start = 0; start < text.size(); ++start) {
    if (start > 0 && is_word_byte(text[start - 1])) continue;
    for (std::size_t end = text.size(); end > std::max(start, covered); --end) {
      if (end < text.size() && is_word_byte(text[end])) continue;
      const auto [first, last] = index.equal_range(text.substr(start, end - start));
      for (auto entry = first; entry != last; ++entry) found.insert(entry->second);
      if (first != last) covered = end;
    }
  }
  return found;
}

/// An id that may be chance counts only where it is the whole name, or beside its student's name.
std::set<std::size_t> Pairing::claimed_by(const std::string& text,
                                          const std::set<std::size_t>& named) const {
  std::set<std::size_t> found = named_in(text, by_id_);
  std::erase_if(found, [&](std::size_t student) {
    return may_be_chance(ids_[student]) && text != ids_[student] && !named.contains(student);
  });
  return found;
}

std::optional<std::size_t> Pairing::owner(const std::string& path) const {
  const Words parts = split(path, "/");
  std::string file = as_the_student_wrote_it(parts.back());
  if (!by_id_.contains(file)) file = file.substr(0, file.rfind('.'));
  const std::string folder =
      parts.size() > 1 ? as_the_student_wrote_it(parts[parts.size() - 2]) : "";

  std::set<std::size_t> named = named_in(file, by_name_);
  named.merge(named_in(folder, by_name_));
  std::set<std::size_t> found = claimed_by(file, named);
  found.merge(claimed_by(folder, named));
  if (found.size() != 1) return std::nullopt;
  const bool names_another = !named.empty() && !named.contains(*found.begin());
  return names_another ? std::nullopt : std::optional(*found.begin());
}

}  // namespace perceptrace
