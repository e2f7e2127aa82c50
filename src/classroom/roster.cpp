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

/// Where the students are in a sheet.
struct Columns {
  std::size_t first_row = 0;
  std::optional<std::size_t> id;
  std::vector<std::size_t> name;
};

/// The column's cells from `first_row` on, leaving out the empty rows.
Words cells_below(const Sheet& sheet, std::size_t first_row, std::size_t column) {
  Words below;
  for (std::size_t row = first_row; row < sheet.rows() && below.size() <= most_students; ++row) {
    if (extent(sheet.row(row)) > 0) below.emplace_back(sheet.cell(row, column));
  }
  return below;
}

/// Canvas puts a line "Points Possible" under the header, and sometimes another above that.
std::size_t first_student_row(const Sheet& sheet, std::size_t header) {
  for (std::size_t row = header + 1; row < std::min(header + 3, sheet.rows()); ++row) {
    if (sheet.cell(row, 0) == "Points Possible") return row + 1;
  }
  return header + 1;
}

bool has_digit(std::string_view cell) {
  return cell.find_first_of("0123456789") != std::string_view::npos;
}

/// "NetID" or "Matrikelnummer"
bool sounds_like_an_id(std::string_view heading) {
  const std::string name = folded(heading);
  const Words stems = {"num", "matr", "nr", "code", "号"};
  return name.ends_with("id") ||
         std::any_of(stems.begin(), stems.end(),
                     [&](const std::string& stem) { return name.find(stem) != std::string::npos; });
}

/// Of the columns that sound like ids and hold digits on every line, that with the longest.
std::optional<std::size_t> likely_ids(const Sheet& sheet, std::size_t header_row) {
  constexpr std::size_t most_columns = 20;
  const Row header = sheet.row(header_row);
  std::optional<std::size_t> best;
  std::size_t longest = 0;
  for (std::size_t column = 0; column < std::min(header.size(), most_columns); ++column) {
    if (has_digit(header[column]) || !sounds_like_an_id(header[column])) continue;
    const Words below = cells_below(sheet, header_row + 1, column);
    const bool all_differ = std::set(below.begin(), below.end()).size() == below.size();
    if (below.empty() || !all_differ || !std::all_of(below.begin(), below.end(), has_digit) ||
        below[0].size() <= longest)
      continue;
    longest = below[0].size();
    best = column;
  }
  return best;
}

std::optional<Columns> under_usual_names(const Sheet& sheet, std::size_t row) {
  const Row header = sheet.row(row);
  if (!header.empty() && header[0].kind == CellKind::whole) return std::nullopt;  // 1001, Sid
  Columns columns{first_student_row(sheet, row)};
  for (const Words& part :
       {Words{"firstname", "givenname", "name", "fullname", "studentname", "student", "姓名"},
        Words{"lastname", "surname", "familyname"}}) {
    if (const auto column = column_named(header, part)) columns.name.push_back(*column);
  }
  bool is_header = !columns.name.empty();
  for (const char* name :
       {"id", "studentid", "idnumber", "studentnumber", "studentno", "学号", "rollno", "rollnumber",
        "sid", "username", "login", "email", "emailaddress"}) {
    const auto column = column_named(header, {name});
    if (!column) continue;
    is_header = true;
    // An export has every column that its system knows, even those that the school leaves empty.
    if (!joined(cells_below(sheet, columns.first_row, *column), "").empty()) {
      columns.id = column;
      break;
    }
  }
  if (is_header && !columns.id) columns.id = likely_ids(sheet, row);
  return is_header ? std::optional(columns) : std::nullopt;
}

/// In another language, the names are the first two columns with no digits.
std::optional<Columns> under_other_names(const Sheet& sheet) {
  Columns columns{1, sheet.rows() > 0 ? likely_ids(sheet, 0) : std::nullopt};
  if (!columns.id) return std::nullopt;
  for (std::size_t column = 0; column < std::min<std::size_t>(extent(sheet.row(0)), 5); ++column) {
    const Words below = cells_below(sheet, 1, column);
    if (std::none_of(below.begin(), below.end(), has_digit) && columns.name.size() < 2)
      columns.name.push_back(column);
  }
  return columns;
}

Columns find_columns(const Sheet& sheet) {
  constexpr std::size_t most_title_rows = 10;
  for (std::size_t row = 0; row < std::min(sheet.rows(), most_title_rows); ++row) {
    if (const auto columns = under_usual_names(sheet, row)) return *columns;
  }
  return under_other_names(sheet).value_or(Columns{0, 0, {1}});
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
  const Columns columns = find_columns(sheet);
  std::vector<Student> students;
  std::map<std::string, std::size_t> rows_by_id;
  for (std::size_t row = columns.first_row; row < sheet.rows(); ++row) {
    if (extent(sheet.row(row)) == 0) continue;
    const auto cell = [&](std::size_t column) { return std::string(sheet.cell(row, column)); };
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

std::set<std::size_t> Pairing::named_in(const std::string& written) const {
  // A browser numbers a second download: "s001 (2).csv".
  std::string name = written;
  for (const char digit : std::string_view("0123456789"))
    name = replaced(name, std::string(" (") + digit + ")", "");
  name = replaced(name, " ", "_");
  std::set<std::size_t> found;
  std::size_t covered = 0;  // An id inside a longer one is no second id.
  for (std::size_t start = 0; start < name.size(); ++start) {
    if (start > 0 && is_word_byte(name[start - 1])) continue;
    for (std::size_t end = name.size(); end > std::max(start, covered); --end) {
      const auto entry = end == name.size() || !is_word_byte(name[end])
                             ? by_id_.find(name.substr(start, end - start))
                             : by_id_.end();
      if (entry == by_id_.end()) continue;
      found.insert(entry->second);
      covered = end;
    }
  }
  return found;
}

std::optional<std::size_t> Pairing::owner(const std::string& path) const {
  const Words parts = split(folded(path), "/");
  std::set<std::size_t> found = named_in(parts.back());
  if (parts.size() > 1) {
    // A folder such as "week 3" may hold an id by chance. One that is just an id is that student's.
    const std::string& folder = parts[parts.size() - 2];
    if (found.empty() || by_id_.contains(folder)) found.merge(named_in(folder));
  }
  return found.size() == 1 ? std::optional(*found.begin()) : std::nullopt;
}

}  // namespace perceptrace
