#include "table/decode.hpp"

#include <iconv.h>

#include <algorithm>
#include <memory>

#include "message/message.hpp"
#include "table/read_sheet.hpp"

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
    iconv(opened, nullptr, nullptr, &to, &room);  // A letter may be waiting for its accent.
    text.resize(text.size() - room);
    bytes = std::move(text);
  }
  const std::size_t sound = std::min(bytes.find('\0'), bytes.size());
  if (unread == 0 && sound == bytes.size()) return bytes;
  const auto line = 1 + std::count(bytes.data(), bytes.data() + sound, '\n');
  throw Error(message("place.line", file, line), message("table.wrong_encoding", encoding));
}

}  // namespace

std::string decode_text(std::string bytes, const std::string& encoding, const std::string& file) {
  refuse_spreadsheet(bytes, file);
  const bool is_utf16 =
      encoding == "utf-8" && (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"));
  return decoded(std::move(bytes), is_utf16 ? "utf-16" : encoding, file);
}

Sheet decode_sheet(std::string bytes, const std::string& encoding, const std::string& file) {
  return read_sheet(decode_text(std::move(bytes), encoding, file), file);
}

}  // namespace perceptrace
