#include "classroom/roster.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "message/message.hpp"
#include "table/id_column.hpp"
#include "table/layout.hpp"

namespace perceptrace {
namespace {

bool has_digit(std::string_view cell) {
  return cell.find_first_of("0123456789") != std::string_view::npos;
}

/// "NetID" or "Matrikelnummer"
bool sounds_like_an_id(std::string_view heading) {
  const std::string name = folded(heading);
  const auto holds = [&](const char* stem) { return name.find(stem) != std::string::npos; };
  const auto stems = {"netid", "userid", "num", "matr", "code", "号"};
  return names_an_id(heading) == IsId::yes || std::any_of(stems.begin(), stems.end(), holds);
}

/// What the columns would hold if one row were the header.
class Columns {
 public:
  /// With no header, the id comes first and the name second.
  explicit Columns(const Sheet& sheet) : id(0), name{1}, sheet_(sheet) {}

  Columns(const Sheet& sheet, std::size_t header) : sheet_(sheet), header_(sheet.row(header)) {
    // Canvas puts a line "Points Possible" under the header, and sometimes another above that.
    first_row = header + 1;
    for (std::size_t row = header + 1; row < std::min(header + 3, sheet.rows()); ++row) {
      if (sheet.cell(row, 0) == "Points Possible") first_row = row + 1;
    }
    for (const Words& part :
         {Words{"firstname", "givenname", "name", "fullname", "studentname", "student", "姓名"},
          Words{"lastname", "surname", "familyname"}}) {
      if (const auto column = headed(part)) name.push_back(*column);
    }
    usual_headings = name.size();
    email = headed({"email", "emailaddress"});
    find_id();
  }

  /// The first column with one of these headings, in whatever case and spacing.
  std::optional<std::size_t> headed(const Words& wanted) const {
    for (const std::string& heading : wanted) {
      for (std::size_t column = 0; column < header_.size(); ++column) {
        if (squeezed(header_[column]) == squeezed(heading)) return column;
      }
    }
    return std::nullopt;
  }

  std::size_t first_row = 0;
  std::size_t usual_headings = 0;
  std::optional<std::size_t> id;
  std::vector<std::size_t> name;
  std::optional<std::size_t> email;

 private:
  static std::string squeezed(std::string_view heading) {
    std::string plain = folded(heading);
    for (const char* gap : {" ", "_", "-", "."}) plain = replaced(plain, gap, "");
    return plain;
  }

  Words cells_below(std::size_t column) const {
    Words below;
    for (std::size_t row = first_row; row < sheet_.rows() && below.size() <= most_students; ++row) {
      if (extent(sheet_.row(row)) > 0) below.emplace_back(sheet_.cell(row, column));
    }
    return below;
  }

  void find_id() {
    for (const std::string heading :
         {"id", "studentid", "idnumber", "studentnumber", "studentno", "学号", "rollno",
          "rollnumber", "sid", "username", "login", "email", "emailaddress"}) {
      const auto column = headed({heading});
      if (!column) continue;
      // An export has every column that its system knows, even those that the school leaves empty.
      const std::string below = joined(cells_below(*column), "");
      if (heading == "sid" && !has_digit(below)) continue;  // Among names, Sid is one more.
      ++usual_headings;
      if (!id && !below.empty()) id = column;
    }
    if (id) return;
    id = likely_id();
    usual_headings += id ? 1 : 0;
    // In another language, the names are the first two columns with no digits.
    const bool lacks_names = id && name.empty();
    for (std::size_t column = 0; lacks_names && column < extent(header_) && column < 5; ++column) {
      if (!has_digit(joined(cells_below(column), "")) && name.size() < 2) name.push_back(column);
    }
  }

  /// Of the columns that sound like ids and hold digits on every line, that with the longest.
  std::optional<std::size_t> likely_id() const {
    constexpr std::size_t most_columns = 20;
    std::optional<std::size_t> best;
    std::size_t longest = 0;
    for (std::size_t column = 0; column < std::min(header_.size(), most_columns); ++column) {
      if (has_digit(header_[column]) || !sounds_like_an_id(header_[column])) continue;
      const Words below = cells_below(column);
      const bool all_differ = std::set(below.begin(), below.end()).size() == below.size();
      if (below.empty() || !all_differ || !std::all_of(below.begin(), below.end(), has_digit) ||
          below[0].size() <= longest)
        continue;
      longest = below[0].size();
      best = column;
    }
    return best;
  }

  const Sheet& sheet_;
  Row header_;
};

std::size_t column_named(const std::string& word, const Columns& columns, const Layout& layout) {
  if (const auto column = columns.headed({word})) return *column;
  const Decimal number = read_literal(word).value;
  if (number.places() > 0 || number < 1 || number > layout.names.size()) {
    throw Error("--id",
                message("field.unknown_choice", shortened(word), suggestion(word, layout.names)));
  }
  return static_cast<std::size_t>(number.units()) - 1;
}

/// The first and the last row, plus one, that list students. Where every id is a code such as s17,
/// a lone phrase above them is a title, and one below them a note.
std::pair<std::size_t, std::size_t> rows_of_students(const Sheet& sheet, const Columns& columns) {
  const auto is_phrase = [&](std::size_t row) {
    return extent(sheet.row(row)) == 1 && sheet.cell(row, 0).find(' ') != std::string::npos;
  };
  std::vector<std::size_t> coded;
  for (std::size_t row = columns.first_row; row < sheet.rows(); ++row) {
    if (extent(sheet.row(row)) == 0 || is_phrase(row)) continue;
    if (!columns.id || !has_digit(sheet.cell(row, *columns.id))) return {0, sheet.rows()};
    coded.push_back(row);
  }
  if (coded.size() < 2) return {0, sheet.rows()};
  return {coded.front(), coded.back() + 1};
}

}  // namespace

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

std::vector<Student> numbered_students(std::size_t count) {
  std::vector<Student> students;
  while (students.size() < count) {
    const std::string number = std::to_string(students.size() + 1);
    students.push_back(
        {"s" + std::string(3 - std::min<std::size_t>(3, number.size()), '0') + number});
  }
  return students;
}

std::vector<Student> lettered_versions(std::size_t count) {
  std::vector<Student> versions;
  while (versions.size() < count)
    versions.push_back({std::string(1, static_cast<char>('A' + versions.size()))});
  return versions;
}

Roster read_roster(const Sheet& sheet, const std::string& file,
                   std::optional<std::size_t> header_line,
                   const std::optional<std::string>& id_column) {
  const auto usual_headings = [&](std::size_t row) {
    return sheet.cell(row, 0).is_value() ? 0 : Columns(sheet, row).usual_headings;
  };
  const Layout layout = find_layout(sheet, file, {header_line, usual_headings});
  Columns columns = layout.has_header ? Columns(sheet, layout.first_row - 1) : Columns(sheet);
  if (id_column) columns.id = column_named(*id_column, columns, layout);
  if (!columns.id && columns.name.empty()) columns.id = 0;

  Roster roster{{}, layout.has_header ? layout.title_rows : 0};
  const auto [first, end] = rows_of_students(sheet, columns);
  std::map<std::string, std::size_t> rows_by_id;
  for (std::size_t row = columns.first_row; row < sheet.rows(); ++row) {
    if (extent(sheet.row(row)) == 0) continue;
    const auto cell = [&](std::size_t column) { return composed(sheet.cell(row, column)); };
    // A short line above the rest is a title if it is a phrase, and else an id with no name.
    const bool is_title = row < layout.first_row && cell(0).find(' ') != std::string::npos;
    if (is_title || row < first || row >= end) {
      ++(row >= end ? roster.footer_rows : roster.title_rows);
      continue;
    }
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
    if (roster.students.size() == most_students)
      fail(message("worksheet.class_size", most_students));
    roster.students.push_back({id, name, columns.email ? cell(*columns.email) : ""});
  }
  if (roster.students.empty()) throw Error(file, message("worksheet.empty_roster"));
  return roster;
}

}  // namespace perceptrace
