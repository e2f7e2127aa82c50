#include "json/json_reader.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "message/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

// The parser refuses a literal that overflows its floating type, so it gets the widest. The value
// is never used: a number is kept as its text.
using Parser = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                    std::uint64_t, long double>;

/// Turns the parser's complaint into its likely cause.
Message explain(const std::string& complaint, const std::string& token) {
  const auto says = [&](std::string_view words) {
    return complaint.find(words) != std::string::npos;
  };
  if (says("number overflow")) return message("json.huge_number", shortened(token));
  if (says("UTF-8")) return message("json.not_utf8");
  if (says("unexpected end of input")) return message("json.cut_off");
  if (says("missing closing quote") || says("control character"))
    return message("json.open_string");
  if (says("after backslash")) return message("json.backslash");
  if (says("unexpected '}'; expected string") || says("unexpected ']'; expected '['")) {
    return message("json.last_comma");
  }
  if (says("invalid literal") || says("invalid number")) return message("json.bad_word");
  if (says("expected '}'") || says("expected ']'")) return message("json.no_comma");
  return message("json.syntax");
}

}  // namespace

/// The reader's bytes as the input iterator that the parser wants.
class JsonReader::Bytes {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  explicit Bytes(JsonReader& reader) : reader_(&reader) {}
  char operator*() const { return reader_->buffer_[reader_->at_]; }
  Bytes& operator++() {
    if (reader_->buffer_[reader_->at_++] == '\n') ++reader_->line_;
    return *this;
  }
  /// Only ever compared with the end.
  bool operator==(const Bytes& /*end*/) const { return !reader_->has(1); }

 private:
  JsonReader* reader_;
};

/// Builds a Json from the parser's events.
class JsonReader::Builder {
 public:
  explicit Builder(JsonReader& reader) : reader_(reader) {}
  Json take() { return std::move(root_); }

  bool null() { return add(Json::Type::null, ""); }
  bool boolean(bool value) { return add(Json::Type::boolean, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(Json::Type::number, std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) {
    return add(Json::Type::number, std::to_string(value));
  }
  bool number_float(long double /*value*/, const std::string& text) {
    return add(Json::Type::number, text);
  }
  bool string(std::string& text) { return add(Json::Type::string, std::move(text)); }
  static bool binary(Parser::binary_t& /*bytes*/) { return false; }
  bool key(std::string& name) {
    key_ = std::move(name);
    return true;
  }
  bool start_array(std::size_t /*size*/) { return open(Json::Type::list); }
  bool start_object(std::size_t /*size*/) { return open(Json::Type::object); }
  bool end_array() {
    open_.pop_back();
    return true;
  }
  bool end_object() {
    refuse_repeats(*open_.back());
    return end_array();
  }
  bool parse_error(std::size_t /*position*/, const std::string& token,
                   const std::exception& error) {
    if (reader_.at_ > 0 && reader_.buffer_[reader_.at_ - 1] == '\n') --reader_.line_;
    const bool ran_out = !reader_.has(1) && !open_.empty() && !token.ends_with('}');
    reader_.fail(ran_out ? message("json.cut_off") : explain(error.what(), token));
  }

 private:
  bool add(Json::Type type, std::string text) {
    if (++count_ > limits::json_values) reader_.fail(message("json.too_many", limits::json_values));
    // The parser knows that a number has ended only when it has read past it.
    const bool past_line_end = reader_.buffer_[reader_.at_ - 1] == '\n';
    last_ = open_.empty() ? &root_ : &open_.back()->items.emplace_back();
    last_->type = type;
    last_->line = reader_.line_ - (past_line_end ? 1 : 0);
    last_->text = std::move(text);
    last_->key = std::exchange(key_, {});
    return true;
  }

  bool open(Json::Type type) {
    if (open_.size() == limits::json_depth)
      reader_.fail(message("json.too_deep", limits::json_depth));
    add(type, "");
    last_->items.reserve(4);
    open_.push_back(last_);
    return true;
  }

  void refuse_repeats(const Json& object) {
    members_.clear();
    for (const Json& member : object.items) members_.push_back(&member);
    std::sort(members_.begin(), members_.end(), [](const Json* a, const Json* b) {
      return std::tie(a->key, a->line) < std::tie(b->key, b->line);
    });
    const auto twin =
        std::adjacent_find(members_.begin(), members_.end(),
                           [](const Json* a, const Json* b) { return a->key == b->key; });
    if (twin == members_.end()) return;
    throw Error(message("place.line", reader_.file_, twin[1]->line),
                message("json.repeated_key", shortened(twin[0]->key), twin[0]->line));
  }

  JsonReader& reader_;
  Json root_;
  Json* last_ = nullptr;
  std::vector<Json*> open_;
  std::vector<const Json*> members_;
  std::string key_;
  std::size_t count_ = 0;
};

ByteSource bytes_of(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
}

JsonReader::JsonReader(ByteSource source, std::string file)
    : source_(std::move(source)), file_(std::move(file)) {
  accept_text("\uFEFF");
  if (accept_text("\xFF\xFE") || accept_text("\xFE\xFF")) fail(message("json.not_utf8"));
  skip_spaces();
  if (!has(1)) throw Error(file_, message("json.empty"));
}

bool JsonReader::refill(std::size_t count) {
  constexpr std::size_t chunk = 1U << 16U;
  buffer_.erase(0, start_);
  at_ -= std::exchange(start_, 0);
  if (buffer_.size() > limits::lesson_bytes) fail(message("json.too_long", limits::lesson_bytes));
  for (std::size_t got = 1; got > 0 && buffer_.size() < at_ + count;) {
    const std::size_t size = buffer_.size();
    buffer_.resize(size + chunk);
    got = source_({buffer_.data() + size, chunk});
    buffer_.resize(size + got);
  }
  return buffer_.size() >= at_ + count;
}

void JsonReader::skip_spaces() {
  constexpr std::string_view spaces = " \t\r\n";
  while (has(1) && spaces.find(buffer_[at_]) != std::string_view::npos) {
    ++Bytes(*this);
    start_ = at_;
  }
}

Json JsonReader::value() {
  skip_spaces();
  start_ = at_;
  Builder builder(*this);
  Parser::sax_parse(Bytes(*this), Bytes(*this), &builder, Parser::input_format_t::json,
                    /*strict=*/false, /*ignore_comments=*/true);
  Json value = builder.take();
  if (value.is(Json::Type::number) && (buffer_[at_ - 1] < '0' || buffer_[at_ - 1] > '9')) {
    if (buffer_[--at_] == '\n') --line_;  // Gives back the byte that ended the number.
  }
  return value;
}

bool JsonReader::accept_text(std::string_view text) {
  skip_spaces();
  start_ = at_;
  if (!has(text.size()) || buffer_.compare(at_, text.size(), text) != 0) return false;
  at_ += text.size();
  line_ += static_cast<int>(std::count(text.begin(), text.end(), '\n'));
  return true;
}

bool JsonReader::accept(char mark) { return accept_text({&mark, 1}); }

void JsonReader::expect(char mark) {
  if (!accept(mark)) fail(message(has(1) ? "json.syntax" : "json.cut_off"));
}

void JsonReader::expect_end() {
  for (;;) {
    const std::string_view closing = accept_text("//") ? "\n" : accept_text("/*") ? "*/" : "";
    if (closing.empty()) break;
    while (has(1) && !(has(closing.size()) && buffer_.compare(at_, closing.size(), closing) == 0)) {
      ++Bytes(*this);
    }
    accept_text(closing);
  }
  if (has(1)) fail(message("json.after_end"));
}

void JsonReader::fail(const Message& problem) {
  throw Error(message("place.line", file_, line_), problem);
}

bool looks_like_json(std::string_view text) {
  if (text.starts_with("\uFEFF")) text.remove_prefix(3);
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first != std::string_view::npos && text[first] == '{';
}

Json parse_json(std::string_view text, const std::string& file) {
  JsonReader reader(bytes_of(text), file);
  Json value = reader.value();
  reader.expect_end();
  return value;
}

}  // namespace perceptrace
