// Who is in the class.
#pragma once

#include <optional>

#include "message/text.hpp"
#include "table/sheet.hpp"

namespace perceptrace {

constexpr std::size_t most_students = 10'000;

struct Student {
  std::string id;  // fit for a file's name
  std::string name;
  std::string email;
};

struct Roster {
  std::vector<Student> students;
  std::size_t title_rows = 0;
  std::size_t footer_rows = 0;
};

std::vector<Student> numbered_students(std::size_t count);
/// The versions of an exam: A, B, C and so on.
std::vector<Student> lettered_versions(std::size_t count);
constexpr std::size_t most_versions = 26;
/// Ids come from the column that is named, from one headed as ids are or, failing those, from the
/// names or the first column.
Roster read_roster(const Sheet& sheet, const std::string& file,
                   std::optional<std::size_t> header_line = {},
                   const std::optional<std::string>& id_column = {});

/// Fit to be a file's name, and to lead to no other folder.
std::string safe_id(std::string_view written);
bool is_word_byte(char byte);

}  // namespace perceptrace
