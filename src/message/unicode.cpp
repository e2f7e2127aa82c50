// A browser normalises text for itself, and does without this file.
#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "message/text.hpp"

namespace perceptrace {

std::string normal_form_c(std::string_view text) {
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                   static_cast<utf8proc_ssize_t>(text.size()), &bytes, UTF8PROC_COMPOSE);
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  if (size < 0) return std::string(text);  // It is not UTF-8, as a file's name need not be.
  return {bytes, bytes + size};
}

}  // namespace perceptrace
