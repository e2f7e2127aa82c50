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
    return (id.size() < 3 && id.find_first_of("0123456789") == npos) ||
           has({"jan", "april", "may", "jun", "june", "august"}, id);
  return id.size() < 4 || (id.size() == 4 && id.starts_with("20"));
}

}  // namespace

Pairing::Pairing(const std::vector<Student>& students) {
  for (const Student& student : students) {
    by_id_.emplace(folded(student.id), ids_.size());
    const std::string name = as_the_student_wrote_it(student.name);
    Words words = split(replaced(name, ",", ""), "_");
    std::erase_if(words, [](const std::string& word) { return word.size() < 2; });
    for (const std::string& word : words) {
      if (word != folded(student.id)) by_part_of_name_.emplace(word, ids_.size());
    }
    if (!name.empty()) by_name_.emplace(name, ids_.size());
    if (words.size() == 2) {  // Canvas writes "leeann" for Ann Lee.
      by_name_.emplace(words[0] + words[1], ids_.size());
      by_name_.emplace(words[1] + words[0], ids_.size());
    }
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
  if (file.ends_with(".csv"))
    file.erase(file.rfind('.'));  // Windows hides one, so it is typed twice.
  const std::string folder =
      parts.size() > 1 ? as_the_student_wrote_it(parts[parts.size() - 2]) : "";

  const std::string both = folder + "/" + file;
  const std::set<std::size_t> named = named_in(both, by_name_);
  const std::set<std::size_t> hinted = named.empty() ? named_in(both, by_part_of_name_) : named;
  const std::set<std::size_t> vouched = hinted.size() == 1 ? hinted : named;
  std::set<std::size_t> found = claimed_by(file, vouched);
  found.merge(claimed_by(folder, vouched));
  if (named.size() == 1 && named_in(both, by_id_).empty()) return *named.begin();
  if (found.size() != 1) return std::nullopt;

  // A whole name of another casts doubt on any id, and part of one on an id that may be chance.
  const std::size_t student = *found.begin();
  const std::set<std::size_t>& others = may_be_chance(ids_[student]) ? hinted : named;
  return others.empty() || others.contains(student) ? std::optional(student) : std::nullopt;
}

}  // namespace perceptrace
