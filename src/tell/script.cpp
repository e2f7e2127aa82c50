#include "tell/script.hpp"

namespace perceptrace {
namespace {

constexpr std::size_t longest_input = 26;
constexpr std::size_t longest_unit = 16;

/// A list of more than `most` lines keeps only so many at its start and its end.
struct Cut {
  std::size_t most;
  std::size_t leading;
  std::size_t trailing;
  std::string_view key;
};

Cut cut_of(const Passage& passage, const Model& model) {
  if (passage.of == Passage::Of::units) return {Voice::many, 4, 0, "network.more_units"};
  if (passage.of != Passage::Of::parameters) return {SIZE_MAX};
  return model.is_smooth ? Cut{40, 40, 0, "step.more_weights"}
                         : Cut{Voice::many + 1, 4, 1, "step.more_weights"};
}

std::size_t widest(const Cells& names, std::size_t longest) {
  std::size_t most = 0;
  for (const std::string& name : names) most = std::max(most, width(shortened(name, longest)));
  return most;
}

/// The room for a subject, the same in all of a model's passages of that sort.
std::size_t subject_width(Passage::Of of, const Voice& voice, const Model& model) {
  if (of != Passage::Of::units && of != Passage::Of::parameters) return 0;
  if (!model.has_layers()) {
    const std::size_t offset = model.learns_bias ? width(voice.offset_name(model.wording)) : 0;
    const Place last{.input = static_cast<std::uint32_t>(model.shape.inputs() - 1)};
    const Cells names = model.weighs_rows ? Cells{voice.parameter(model, last)} : voice.inputs();
    return std::max(widest(names, longest_input), offset) + 2;
  }
  std::size_t units = 0;
  std::size_t sources = width(voice.say("term.bias"));
  for (std::size_t layer = 0; layer < model.units.size(); ++layer) {
    units = std::max(units, widest(voice.names(model.units[layer]), longest_unit));
    sources = std::max(sources, widest(voice.sources(model, layer), longest_unit));
  }
  return of == Passage::Of::units ? units + 2 : sources + width(" → ") + units + 2;
}

std::string subject_of(Passage::Of of, const Place& at, const Voice& voice, const Model& model) {
  if (of == Passage::Of::units) return shortened(voice.unit(model, at), longest_unit);
  if (of != Passage::Of::parameters) return "";
  return voice.parameter(model, at, model.has_layers() ? longest_unit : longest_input);
}

Script::Line line_of(Slot slot, Slot end, const Passage& passage, const Voice& voice,
                     const Model& model) {
  const Method& method = model.method();
  const auto opening = [&](Slot any) {
    const Quantity& quantity = method.quantities[any];
    const std::string letters = passage.in_letters ? letters_of(method, any) : "";
    return (quantity.told == Told::bare_line ? "" : name_of(*quantity.symbol, voice.say) + " = ") +
           (letters.empty() ? "" : letters + " = ");
  };
  Script::Line line{slot,
                    subject_of(passage.of, method.quantities[slot].at, voice, model),
                    (passage.lines_up ? formula_of : equation_of)(method, slot, opening(slot)),
                    {{{Snippet(" = "), slot}}}};
  for (Slot later = slot + 1; later < end; ++later) {
    const Told told = method.quantities[later].told;
    if (told == Told::decision) line.sequels.push_back({later, told});
    if (told == Told::aside || told == Told::line_below)
      line.sequels.push_back({later, told, equation_of(method, later, opening(later))});
  }
  return line;
}

Script script_of(const Passage& passage, const Voice& voice, const Model& model) {
  Script script{voice.say(passage.label)};
  const Cut cut = cut_of(passage, model);
  const std::size_t count = passage.lines.size();
  if (count > cut.most) {
    script.gap = cut.leading;
    script.gap_text = voice.say(cut.key, count - cut.leading - cut.trailing);
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (i >= script.gap && i + cut.trailing < count) continue;
    const Slot end = i + 1 < count ? passage.lines[i + 1] : passage.end;
    script.lines.push_back(line_of(passage.lines[i], end, passage, voice, model));
  }
  return script;
}

}  // namespace

std::vector<Script> scripts_of(const Voice& voice, const Model& model) {
  std::map<Passage::Of, std::size_t> widths;
  std::vector<Script> scripts;
  for (const Passage& passage : model.method().passages) {
    if (!widths.contains(passage.of)) widths[passage.of] = subject_width(passage.of, voice, model);
    scripts.push_back(script_of(passage, voice, model));
    scripts.back().subject_width = widths[passage.of];
  }
  return scripts;
}

}  // namespace perceptrace
