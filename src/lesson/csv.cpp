#include "lesson/csv.hpp"

#include <csv.h>
#include <iconv.h>

#include <algorithm>
#include <future>
#include <memory>

#include "message/message.hpp"

namespace perceptrace {
namespace {

std::string decoded(std::string bytes, const std::string& encoding, const std::string& file) {
  unsigned char any_bits = 0;
  for (const char byte : bytes) any_bits |= static_cast<unsigned char>(byte);
  std::size_t unread = 0;
  if (encoding != "utf-8" || any_bits >= 0x80) {
    iconv_t opened = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1 || encoding.find('/') != std::string::npos) {
      throw Error(file, message("table.unknown_encoding", encoding));
    }
    const std::shared_ptr<void> converter(opened, iconv_close);
    std::string text(bytes.size() * (encoding == "utf-8" ? 1 : 3), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t room = text.size();
    unread = bytes.size();
    iconv(opened, &from, &unread, &to, &room);
    text.resize(text.size() - room);
    bytes = std::move(text);
  }
  const std::size_t sound = std::min(bytes.find('\0'), bytes.size());
  if (unread == 0 && sound == bytes.size()) return bytes;
  const auto line = 1 + std::count(bytes.data(), bytes.data() + sound, '\n');
  throw Error(message("place.line", file, line), message("table.wrong_encoding", encoding));
}

bool split_with_libcsv(std::string_view text, char separator, Sheet& sheet) {
  const auto on_cell = [](void* cell, std::size_t size, void* target) {
    static_cast<Sheet*>(target)->add_cell({static_cast<const char*>(cell), size});
  };
  const auto on_row = [](int /*end*/, void* target) { static_cast<Sheet*>(target)->end_row(); };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_blk_size(&parser, 1U << 20U);
  if (csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &sheet) != text.size()) {
    throw std::bad_alloc();
  }
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  return csv_fini(&parser, on_cell, on_row, &sheet) == 0;
}

/// With no quotes about, any line end is the end of a row, so a large file can be cut in two.
bool split_on_two_cores(std::string_view text, char separator, Sheet& sheet) {
  constexpr std::size_t worth_a_thread = 1'000'000;
  const std::size_t middle =
      text.size() < worth_a_thread ? std::string_view::npos : text.find('\n', text.size() / 2);
  if (middle == std::string_view::npos || text.find('"') != std::string_view::npos)
    return split_with_libcsv(text, separator, sheet);
  auto later = std::async(std::launch::async | std::launch::deferred, [&] {
    Sheet half;
    half.separator = separator;
    split_with_libcsv(text.substr(middle + 1), separator, half);
    return half;
  });
  split_with_libcsv(text.substr(0, middle + 1), separator, sheet);
  sheet.append(later.get());
  return true;
}

}  // namespace

Sheet read_csv(std::string bytes, const std::string& encoding, const std::string& file) {
  refuse_spreadsheet(bytes, file);
  return split_sheet(decoded(std::move(bytes), encoding, file), file, split_on_two_cores);
}

}  // namespace perceptrace
