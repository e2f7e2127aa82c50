#include "tell/voice.hpp"

#include <fmt/format.h>

#include "message/text.hpp"

namespace perceptrace {
namespace {

/// Appends " + 2" or " − 2".
void append_signed(std::string& text, const Decimal& number) {
  text += number.sign() < 0 ? " − " : " + ";
  number.append_size_to(text);
}

/// A feature as a book would print it: x1×x2, x1².
std::string typeset(const std::string& formula) {
  std::string text = replaced(replaced(formula, "**", "^"), "*", "×");
  for (const auto& [typed, raised] : {std::pair("^2", "²"), {"^3", "³"}}) {
    for (std::size_t at = text.find(typed); at != std::string::npos;
         at = text.find(typed, at + 1)) {
      if (text.find_first_of("0123456789.^eE", at + 2) != at + 2) text.replace(at, 2, raised);
    }
  }
  return text;
}

}  // namespace

Voice::Voice(const Lesson& lesson, Language language) : lesson(lesson), say(std::move(language)) {
  inputs_ = names(lesson.inputs);
  for (std::size_t i = 0; lesson.features && i < inputs_.size(); ++i)
    inputs_[i] = typeset(inputs_[i]);
  outputs_ = names(lesson.outputs);
  for (const Model& model : lesson.models) {
    // The program names these itself, so no lesson may be there to translate them.
    const bool is_own = has({"learner", "network", "graph"}, model.name) &&
                        !lesson.translations.contains(model.name);
    models_.push_back(is_own ? say("name." + model.name) : name(model.name));
  }
}

std::string Voice::prose(const Prose& prose) const { return printable(prose.in(say.code())); }

Document Voice::paragraphs(const Prose& prose) const {
  Document document;
  bool is_fenced = false;
  for (const std::string& line : split(prose.in(say.code()), "\n")) {
    if (line.starts_with("```")) {
      is_fenced = !is_fenced;
      if (is_fenced) document.emplace_back(Listing());
    } else if (is_fenced) {
      std::get<Listing>(document.back()).lines.push_back(printable(line));
    } else if (!trimmed(line).empty()) {
      document.emplace_back(Paragraph{printable(trimmed(line))});
    }
  }
  return document;
}

std::string Voice::saying(const When& when) const {
  const auto found = lesson.guide.moments.find(when);
  return found != lesson.guide.moments.end() ? prose(found->second.say) : "";
}

std::string Voice::name(const std::string& written) const {
  const auto entry = lesson.translations.find(written);
  if (entry == lesson.translations.end()) return printable(written);
  const auto version = entry->second.versions.find(say.code());
  return printable(version != entry->second.versions.end() ? version->second : written);
}

Cells Voice::names(const Cells& written) const {
  Cells all;
  for (const std::string& each : written) all.push_back(name(each));
  return all;
}

std::string Voice::rounded(double value, int places) const {
  const double size = std::abs(value);
  if (!std::isfinite(value)) return say("network.too_large");

  const bool plain = size == 0 || (size >= 0.01 && size < 1e6);
  std::string text = plain ? fmt::format("{:.{}f}", size, places)
                           : fmt::format("{:.{}g}", size, std::max(places - 1, 1));
  if (plain) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  if (!plain)
    text =
        replaced(replaced(replaced(replaced(text, "e-0", "e-"), "e+0", "e"), "e+", "e"), "-", "−");
  return value < 0 && text != "0" ? "−" + text : text;
}

std::string Voice::target(const Decimal& label) const {
  const Cells& classes = lesson.data.class_names;
  if (classes.empty() || !lesson.data.labelled) return shown(label);
  const std::string& written = classes[lesson.data.class_in(label)];
  if (label == 0 && lesson.labels.rest != 0 && !lesson.data.has_many_classes()) return "0";
  return written == label.str() ? shown(label) : say("term.gloss", label, name(written));
}

std::string Voice::class_name(std::size_t number) const {
  const Dataset& data = lesson.data;
  if (data.class_names.empty()) return shown(data.target_for(number, lesson.labels));
  return name(data.class_names[number]);
}

std::string Voice::model(const Model& own) const {
  return models_[static_cast<std::size_t>(&own - lesson.models.data())];
}

std::string Voice::offset_name(Wording wording) const {
  return say(wording == Wording::threshold ? "term.threshold" : "term.bias");
}

std::string Voice::named(const std::vector<Decimal>& values, std::size_t most) const {
  std::string text;
  const auto append_pair = [&](std::size_t i) {
    append_shown(text.append(inputs_[i]).append(" = "), values[i]);
  };
  append_list(text, values.size(), comma, append_pair, most);
  return text;
}

std::string Voice::inputs_key() const {
  std::string key;
  append_list(key, inputs_.size(), say("term.list_comma"), [&](std::size_t i) {
    const std::string symbol = "x" + shown(i + 1);
    key += inputs_[i] == symbol ? symbol : say("term.gloss", symbol, inputs_[i]);
  });
  return key;
}

std::string Voice::parameter(const Model& model, const Place& at, std::size_t longest) const {
  if (model.weighs_rows && !at.is_bias) return "α" + shown(lesson.data.number_of(at.input));
  const std::string from = at.is_bias      ? offset_name(model.wording)
                           : at.layer == 0 ? inputs_[at.input]
                                           : name(model.units[at.layer - 1][at.input]);
  if (!model.has_layers()) return shortened(from, longest);
  return shortened(from, longest) + " → " + shortened(unit(model, at), longest);
}

std::string Voice::parameters(const Model& model, const Parameters& parameters) const {
  if (model.has_layers())
    return say(tells(Part::weights) ? "term.weights_below" : "term.its_last_weights");
  const Wording wording = model.wording;
  const Line line = line_of(parameters);
  if (model.weighs_rows) return say("term.alphas", tuple(line.weights), line.bias);
  return say("term.parameters", tuple(line.weights), offset_name(wording), offset(line, wording));
}

std::string Voice::boundary(const Line& line, Wording wording) const {
  return equation(line, inputs_, wording, "=");
}

std::string equation(const Line& line, const Cells& inputs, Wording wording,
                     std::string_view relation) {
  std::string text;
  append_list(text, line.weights.size(), "", [&](std::size_t i) {
    if (i == 0) text += shown(line.weights[i]);
    if (i > 0) append_signed(text, line.weights[i]);
    text.append("×").append(inputs[i]);
    if (i == 2 && line.weights.size() > Voice::many) text += " + ";
  });
  const bool threshold = wording == Wording::threshold;
  if (!threshold && line.bias.sign() != 0) append_signed(text, line.bias);
  return text.append(" ").append(relation).append(" ").append(threshold ? shown(-line.bias) : "0");
}

void append_operand(std::string& text, const Decimal& number) {
  if (number.sign() >= 0) return number.append_size_to(text);
  number.append_size_to(text += std::string_view("(−"));
  text += ')';
}

std::string operand(const Decimal& number) {
  std::string text;
  append_operand(text, number);
  return text;
}

std::string tuple(const std::vector<Decimal>& values) {
  std::string text = "(";
  append_list(text, values.size(), ", ", [&](std::size_t i) { append_shown(text, values[i]); });
  return text += ')';
}

std::string percent(std::size_t part, std::size_t whole) {
  // Takes as many places as it needs not to round to all or nothing.
  for (int places = 1;; ++places) {
    const Decimal share = quotient(Decimal(part) * 100, whole, places);
    if ((share == 100) == (part == whole) && (share == 0) == (part == 0)) return share.str() + "%";
  }
}

void append_products(std::string& text, const std::vector<Decimal>& weights,
                     const std::vector<Decimal>& x) {
  append_list(text, weights.size(), " + ", [&](std::size_t i) {
    append_operand(text, weights[i]);
    text += "×";
    append_operand(text, x[i]);
  });
}

}  // namespace perceptrace
