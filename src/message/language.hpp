// One catalogue of wording. Each NAME.json in this folder is a language.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "message/message.hpp"

namespace perceptrace {

/// Words, then perhaps a gap: {0}, or {0|row|rows}.
struct Phrase {
  std::string_view words;
  std::string_view gap;
};
using Phrases = std::vector<Phrase>;

class Language {
 public:
  /// The language with that code, or an Error.
  explicit Language(std::string_view code = "en");
  static std::vector<std::string> codes();
  const std::string& code() const { return code_; }

  /// The wording for a key. In it, {0} stands for the first argument, and {0|row|rows} for the
  /// form that agrees with it.
  template <class... Arguments>
  std::string operator()(std::string_view key, const Arguments&... arguments) const {
    std::string text;
    append(text, key, arguments...);
    return text;
  }
  template <class... Arguments>
  void append(std::string& text, std::string_view key, const Arguments&... arguments) const {
    append(text, wording(key), arguments...);
  }
  /// Wording that is used in every step is worth looking up just once.
  const Phrases& wording(std::string_view key) const;
  template <class... Arguments>
  static void append(std::string& text, const Phrases& wording, const Arguments&... arguments) {
    fill(text, wording, std::array<std::string_view, sizeof...(arguments)>{as_words(arguments)...});
  }
  std::string operator()(const Message& message) const;
  /// "a, b, c" with this language's own comma, and "…" in place of those past `most`.
  std::string list(std::vector<std::string> items, std::size_t most = 12) const;

 private:
  struct Catalogue;
  static std::string_view as_words(std::string_view text) { return text; }
  static std::string as_words(const Decimal& number) { return shown(number); }
  static std::string as_words(std::unsigned_integral auto count) { return std::to_string(count); }
  static std::string as_words(std::signed_integral auto whole) {
    return whole >= 0 ? std::to_string(whole) : shown(whole);
  }
  static void fill(std::string& text, const Phrases& wording,
                   std::span<const std::string_view> values);

  std::string code_;
  std::shared_ptr<const Catalogue> catalogue_;
};

}  // namespace perceptrace
