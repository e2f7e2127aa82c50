// The markup of the playground's controls.
#pragma once

#include "format/svg.hpp"

namespace perceptrace {

inline std::string option(const std::string& value, const std::string& text) {
  return "<option value='" + escape_markup(value) + "'>" + escape_markup(text) + "</option>";
}

inline std::string labelled(const std::string& text, const std::string& control) {
  return "<label><span>" + escape_markup(text) + "</span>" + control + "</label>";
}

inline std::string button(const std::string& attributes, const std::string& text) {
  return "<button type='button' " + attributes + ">" + escape_markup(text) + "</button>";
}

inline std::string drawer(const std::string& id, const std::string& title,
                          const std::string& inside, bool open = false) {
  return "<details id='" + id + (open ? "' open>" : "'>") + "<summary>" + escape_markup(title) +
         "</summary><div class='fields'>" + inside + "</div></details>";
}

}  // namespace perceptrace
