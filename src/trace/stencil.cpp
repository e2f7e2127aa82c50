#include "trace/stencil.hpp"

namespace perceptrace {
namespace {

/// `text` is what has been written since the last gap.
void cut_gaps(const Entry& entry, std::string& text, Stencil& stencil) {
  const auto gap = [&](Slot slot) {
    stencil.gaps.push_back({JsonLine::Snippet(text), slot, entry.form == Entry::Form::flag});
    text.clear();
  };
  text += "\"" + std::string(entry.key) + "\":";
  if (entry.form == Entry::Form::flag) text += "true";
  if (entry.form == Entry::Form::flag || entry.form == Entry::Form::number)
    return gap(entry.slots[0]);

  text += '[';
  for (const Slot& slot : entry.slots) {
    if (&slot != entry.slots.data()) text += ',';
    gap(slot);
  }
  for (const std::vector<Entry>& object : entry.objects) {
    if (&object != entry.objects.data()) text += ',';
    for (const Entry& member : object) {
      text += &member == object.data() ? '{' : ',';
      cut_gaps(member, text, stencil);
    }
    text += '}';
  }
  text += ']';
}

}  // namespace

Stencil stencil_of(const std::vector<Entry>& entries) {
  Stencil stencil;
  std::string text;
  for (const Entry& entry : entries) cut_gaps(entry, text += ',', stencil);
  stencil.end = JsonLine::Snippet(text);
  return stencil;
}

}  // namespace perceptrace
