# Writes OUTPUT, a C++ source that holds FILES (paths from the working directory, parted by commas).
string(REPLACE "," ";" files "${FILES}")
set(entries "")
foreach(file IN LISTS files)
  file(READ "${file}" content)
  string(APPEND entries "    {\"${file}\"sv, R\"embedded(${content})embedded\"sv},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"message/embedded.hpp\"

namespace perceptrace {

using namespace std::string_view_literals;

constexpr EmbeddedFile files[] = {
${entries}};

std::span<const EmbeddedFile> embedded_files() { return files; }

}  // namespace perceptrace
")
