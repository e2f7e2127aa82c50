#include "cli/ownership.hpp"

#include <chrono>

#include "cli/files.hpp"
#include "format/svg.hpp"
#include "message/language.hpp"
#include "trace/trace_reader.hpp"

namespace perceptrace {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view seal_opening = "<!-- perceptrace ";

/// In steps of 100 ns, which is as fine as Windows keeps time.
fs::file_time_type stamped(fs::file_time_type time, Product product) {
  const auto mark = 195'700ns + 100ns * static_cast<int>(product);
  return std::chrono::time_point_cast<fs::file_time_type::duration>(
      std::chrono::floor<std::chrono::milliseconds>(time) + mark);
}

std::string start_of(const fs::path& path) {
  constexpr std::size_t most_bytes = 16'000'000;
  std::string text(std::min<std::uintmax_t>(fs::file_size(path), most_bytes), '\0');
  text.resize(Files().open(path)(text));
  return text;
}

/// A few plain words on one line are no lesson, roster or table.
bool is_placeholder(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  return text.find_first_of(std::string_view("\n,;:\t\0", 6)) == text.npos && text.size() < 100;
}

bool is_json_trace(const fs::path& path) try {
  const TraceReader trace(Files().open(path), path.string());
  return true;
} catch (const Error&) {
  return false;
}

/// A text trace, a handout and a page all have at least two of these headings, in this order.
bool tells_a_run(std::string_view text) {
  const Words codes = Language::codes();
  return std::any_of(codes.begin(), codes.end(), [&](const std::string& code) {
    const Language say(code);
    int found = 0;
    std::size_t from = 0;
    for (const char* key : {"heading.rows", "heading.models", "heading.run", "heading.ending",
                            "heading.compared", "heading.notice", "heading.try", "heading.next"}) {
      const std::string heading = say(key);
      const std::size_t at =
          std::min({text.find("\n" + heading + "\n", from), text.find("\n" + heading + "\r", from),
                    text.find("<h2>" + heading + "</h2>", from)});
      if (at == text.npos) continue;
      from = at + 1;
      ++found;
    }
    return found >= 2;
  });
}

/// Markdown and LaTeX are there to be edited, so an edit cannot be ruled out by what they say.
bool is_handout(std::string_view text) {
  return text.find("\\begin{document}") != text.npos || text.find("\n## ") != text.npos;
}

bool is_json_report(std::string_view text) {
  return text.starts_with("{\"submissions\":") ||
         (looks_like_json(text) && text.find("\"test_output_format\"") != text.npos);
}

}  // namespace

bool may_replace(const fs::path& path, Product product) {
  if (!fs::is_regular_file(path)) return true;
  if (product == Product::figure) return is_our_figure(path);
  const fs::file_time_type time = fs::last_write_time(path);
  if (time == stamped(time, product)) return true;
  // Copying a file takes its stamp away, but most of ours can be told by what they say.
  const std::string text = start_of(path);
  if (is_placeholder(text)) return true;
  if (product == Product::report) return is_json_report(text);
  if (is_handout(text)) return false;
  return looks_like_json(text) ? is_json_trace(path) : tells_a_run(text);
}

void stamp(const fs::path& path, Product product) {
  std::error_code cannot;  // Some disks keep no such times. The file is no worse for it.
  fs::last_write_time(path, stamped(fs::last_write_time(path), product), cannot);
}

std::string sealed(const std::string& svg) {
  return svg + std::string(seal_opening) + checksum_of(svg) + " -->\n";
}

bool is_our_figure(const fs::path& path) {
  if (!fs::is_regular_file(path)) return false;
  const std::string text = replaced(start_of(path), "\r", "");
  const std::size_t seal = text.rfind(seal_opening);
  return seal != std::string::npos ? text == sealed(text.substr(0, seal)) : is_svg_file(text);
}

}  // namespace perceptrace
