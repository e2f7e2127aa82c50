// Reads JSON, whole or a value at a time. It allows comments, and refuses a repeated key.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "json/json.hpp"
#include "message/message.hpp"

namespace perceptrace {

/// Fills the buffer from a file and returns how much it gave: 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;
/// A source over text, which must outlive it.
ByteSource bytes_of(std::string_view text);

class JsonReader {
 public:
  JsonReader(ByteSource source, std::string file);

  /// The next whole value.
  Json value();
  /// Steps over this punctuation mark if it comes next.
  bool accept(char mark);
  void expect(char mark);
  void expect_end();

  /// The text of the value last read, and a way to step over the same text without parsing it.
  std::string_view last_text() const {
    return std::string_view(buffer_).substr(start_, at_ - start_);
  }
  bool accept_text(std::string_view text);

  const std::string& file() const { return file_; }
  [[noreturn]] void fail(const Message& problem);

 private:
  class Bytes;
  class Builder;

  bool has(std::size_t count) { return at_ + count <= buffer_.size() || refill(count); }
  bool refill(std::size_t count);
  void skip_spaces();

  ByteSource source_;
  std::string file_;
  std::string buffer_;
  std::size_t start_ = 0;  // of the value in hand; what is before it may be dropped
  std::size_t at_ = 0;
  int line_ = 1;
};

/// Whether a file that may be a table or JSON is JSON.
bool looks_like_json(std::string_view text);

Json parse_json(std::string_view text, const std::string& file);

}  // namespace perceptrace
