#include "trace/stencil.hpp"

namespace perceptrace {
namespace {

/// `text` is what has been written since the last gap.
void cut_gaps(const Entry& entry, std::string& text, Stencil& stencil) {
  const auto gap = [&](Slot slot) {
    stencil.gaps.push_back({Snippet(text), slot, entry.form == Entry::Form::flag});
    text.clear();
  };
  text += json_string(entry.key) + ":";
  if (entry.form == Entry::Form::flag) text += "true";
  if (entry.form == Entry::Form::flag || entry.form == Entry::Form::number)
    return gap(entry.slots[0]);

  const bool is_list = entry.form != Entry::Form::object;
  if (is_list) text += '[';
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
  if (is_list) text += ']';
}

}  // namespace

Stencil stencil_of(const std::vector<Entry>& entries) {
  Stencil stencil;
  std::string text;
  for (const Entry& entry : entries) cut_gaps(entry, text += ',', stencil);
  stencil.end = Snippet(text);
  return stencil;
}

Stencil stencil_of_changes(const Model& model) {
  const Method& method = model.method();
  Stencil stencil;
  const auto gap = [&](const std::string& before, std::size_t slot) {
    stencil.gaps.push_back({Snippet(before), static_cast<Slot>(slot)});
  };
  for (const Change& change : method.changes) {
    const std::string text = stencil.gaps.empty() ? R"(,"updates":[{"param":")" : R"(},{"param":")";
    gap(text + model.parameter_id(change.at) + R"(","old":)",
        method.first_parameter() + change.parameter);
    if (change.gradient != no_slot) gap(R"(,"gradient":)", change.gradient);
    gap(R"(,"delta":)", change.delta);
    gap(R"(,"new":)", change.after);
  }
  stencil.end = Snippet("}]");
  return stencil;
}

}  // namespace perceptrace
