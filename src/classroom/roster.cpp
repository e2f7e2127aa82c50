#include "classroom/roster.hpp"

#include <algorithm>

#include "lesson/layout.hpp"
#include "message/message.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

using Words = std::vector<std::string>;

bool is_word_byte(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 ||
         static_cast<unsigned char>(byte) >= 0x80;
}

std::string safe_id(std::string_view written) {
  constexpr std::size_t longest = 60;
  std::string id = replaced(shortened(printable(written), longest), "…", "");
  for (char& byte : id) {
    const bool is_inner_mark = &byte != id.data() && (byte == '.' || byte == '-' || byte == '@');
    if (!is_word_byte(byte) && !is_inner_mark) byte = '_';
  }
  return id;
}

std::optional<std::size_t> column_named(const Row& header, const Words& wanted) {
  for (const std::string& name : wanted) {
    for (std::size_t column = 0; column < header.size(); ++column) {
      std::string plain = folded(header[column]);
      for (const char* gap : {" ", "_", "-", "."}) plain = replaced(plain, gap, "");
      if (plain == name) return column;
    }
  }
  return std::nullopt;
}

struct Columns {
  std::optional<std::size_t> id;
  std::vector<std::size_t> name;
};

Columns columns_of(const Row& header) {
  Columns columns{
      column_named(header, {"id", "studentid", "idnumber", "studentnumber", "studentno", "学号",
                            "sid", "username", "login", "email", "emailaddress"}),
      {}};
  for (const Words& part :
       {Words{"name", "fullname", "studentname", "student", "姓名", "firstname", "givenname"},
        Words{"lastname", "surname", "familyname"}}) {
    if (const auto column = column_named(header, part)) columns.name.push_back(*column);
  }
  return columns;
}

}  // namespace

bool is_safe_id(const std::string& id) { return !id.empty() && id == safe_id(id); }

std::vector<Student> numbered_students(std::size_t count) {
  std::vector<Student> students;
  while (students.size() < count) {
    const std::string number = std::to_string(students.size() + 1);
    students.push_back(
        {"s" + std::string(3 - std::min<std::size_t>(3, number.size()), '0') + number, ""});
  }
  return students;
}

std::vector<Student> read_roster(const Sheet& sheet, const std::string& file) {
  constexpr std::size_t most_title_rows = 10;
  std::size_t first = 0;
  Columns columns;
  for (std::size_t row = 0; row < std::min(sheet.rows(), most_title_rows) && first == 0; ++row) {
    columns = columns_of(sheet.row(row));
    if (columns.id || !columns.name.empty()) first = row + 1;
  }
  if (first == 0) columns = {0, {1}};

  std::vector<Student> students;
  std::map<std::string, std::size_t> rows_by_id;
  for (std::size_t row = first; row < sheet.rows(); ++row) {
    const Row cells = sheet.row(row);
    if (extent(cells) == 0) continue;
    const auto cell = [&](std::size_t column) {
      return column < cells.size() ? std::string(cells[column]) : "";
    };
    Words parts;
    for (const std::size_t column : columns.name) parts.push_back(cell(column));
    const std::string name(trimmed(joined(parts, " ")));
    const std::string id = safe_id(columns.id ? cell(*columns.id) : name);
    const auto fail = [&](const Message& problem) {
      throw Error(message("place.line", file, sheet.line(row)), problem);
    };
    if (id.empty()) fail(message("worksheet.no_id"));
    if (const auto [earlier, is_new] = rows_by_id.emplace(folded(id), row); !is_new)
      fail(message("worksheet.same_id", id, sheet.line(earlier->second)));
    if (students.size() == most_students) fail(message("worksheet.class_size", most_students));
    students.push_back({id, name});
  }
  if (students.empty()) throw Error(file, message("worksheet.empty_roster"));
  return students;
}

Pairing::Pairing(const std::vector<Student>& students) {
  for (const Student& student : students) by_id_.emplace(folded(student.id), by_id_.size());
}

std::optional<std::size_t> Pairing::owner(const std::string& path) const {
  const Words parts = split(folded(path), "/");
  for (std::size_t up = 1; up <= std::min<std::size_t>(parts.size(), 2); ++up) {
    const std::string name = replaced(parts[parts.size() - up], " ", "_");
    std::optional<std::size_t> found;
    std::size_t covered = 0;  // An id inside a longer one is no second id.
    for (std::size_t start = 0; start < name.size(); ++start) {
      if (start > 0 && is_word_byte(name[start - 1])) continue;
      for (std::size_t end = name.size(); end > std::max(start, covered); --end) {
        const auto entry = end == name.size() || !is_word_byte(name[end])
                               ? by_id_.find(name.substr(start, end - start))
                               : by_id_.end();
        if (entry == by_id_.end()) continue;
        if (found && found != entry->second) return std::nullopt;
        found = entry->second;
        covered = end;
      }
    }
    if (found) return found;
  }
  return std::nullopt;
}

}  // namespace perceptrace
