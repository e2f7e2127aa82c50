// A lesson in one language: its names and prose, safe to show, and its numbers as formulas.
#pragma once

#include "format/document.hpp"
#include "lesson/lesson.hpp"
#include "message/language.hpp"

namespace perceptrace {

class Voice {
 public:
  Voice(const Lesson& lesson, Language language);

  const Lesson& lesson;
  const Language say;
  const std::string comma = say("term.comma");  // Every step's heading needs it.

  bool tells(Part part) const { return lesson.guide.tells(part); }

  std::string prose(const Prose& prose) const;
  /// A line break starts a new paragraph. Lines between two of ``` stay as they are.
  Document paragraphs(const Prose& prose) const;
  /// "Epoch 1, row 2", or "End of epoch 1"
  std::string name_of(const When& when) const {
    return when.row ? say("step.heading", when.epoch, lesson.data.number_of(*when.row))
                    : say("epoch.end", when.epoch);
  }
  /// What the author says there, if anything.
  std::string saying(const When& when) const;
  /// The name of an input, an output, a class, a model or a comparison.
  std::string name(const std::string& written) const;
  Cells names(const Cells& written) const;
  const Cells& inputs() const { return inputs_; }
  const Cells& outputs() const { return outputs_; }
  const std::string& model(std::size_t index) const { return models_[index]; }

  std::string model(const Model& own) const;
  /// Of a model that has layers: a unit's name, and the names of what feeds a layer.
  std::string unit(const Model& model, const Place& at) const {
    return name(model.units[at.layer][at.unit]);
  }
  Cells sources(const Model& model, std::size_t layer) const {
    return layer == 0 ? inputs_ : names(model.units[layer - 1]);
  }
  /// "cloudy" or "bias" for a single neuron, and "cloudy → h1" in a layer. No name is wider than
  /// `longest`.
  std::string parameter(const Model& model, const Place& at, std::size_t longest = SIZE_MAX) const;

  /// "1", or "1 (versicolor)" where the classes have names.
  std::string target(const Decimal& label) const;
  /// The same for a class, by its number; and just its name.
  std::string answer_with(std::size_t number) const {
    return target(lesson.data.target_for(number, lesson.labels));
  }
  std::string class_name(std::size_t number) const;
  /// A network's number, to the lesson's places, or to as many digits where it is tiny or huge.
  std::string rounded(double value) const { return rounded(value, lesson.shown_places); }
  std::string rounded(double value, int places) const;
  /// "bias" or "threshold"
  std::string offset_name(Wording wording) const;
  /// "cloudy = 0, humid = 1"
  std::string named(const std::vector<Decimal>& values, std::size_t most = many) const;
  /// "x1 (cloudy), x2 (humid)"
  std::string inputs_key() const;
  /// "weights (0.1, 0.1), bias 0.1"
  std::string parameters(const Model& model, const Parameters& parameters) const;
  /// "0.04×cloudy + 0.04×humid − 0.05 = 0"
  std::string boundary(const Line& line, Wording wording) const;

  /// A list longer than this shows only its first few items and its last.
  static constexpr std::size_t many = 8;

 private:
  Cells inputs_;
  Cells outputs_;
  Cells models_;
};

/// The weighted inputs, with that relation to the threshold or to 0.
std::string equation(const Line& line, const Cells& inputs, Wording wording,
                     std::string_view relation);

/// The bias, or the threshold that stands for it.
inline Decimal offset(const Line& line, Wording wording) {
  return wording == Wording::threshold ? -line.bias : line.bias;
}

/// The same for a parameter at any place.
inline Decimal as_worded(const Numbers& numbers, std::size_t index, const Place& at,
                         const Model& model) {
  return at.is_bias && model.wording == Wording::threshold ? -numbers.exact(index)
                                                           : numbers.exact(index);
}

/// How z stands to 0 where a unit fires, and where it rests.
inline std::string_view firing_relation(AtZero at_zero) {
  return at_zero == AtZero::fire ? "≥" : ">";
}
inline std::string_view resting_relation(AtZero at_zero) {
  return at_zero == AtZero::rest ? "≤" : "<";
}

/// Appends a number as an operand: in brackets if it is negative.
void append_operand(std::string& text, const Decimal& number);
std::string operand(const Decimal& number);
/// "(0, 1)"
std::string tuple(const std::vector<Decimal>& values);
/// "75%"
std::string percent(std::size_t part, std::size_t whole);

/// Appends items 0 to size − 1, and "…" for the middle ones of a long list.
template <class AppendItem>
void append_list(std::string& text, std::size_t size, std::string_view separator,
                 const AppendItem& append_item, std::size_t most = Voice::many) {
  constexpr std::size_t leading = 3;
  for (std::size_t i = 0; i < size; ++i) {
    if (i > 0) text += separator;
    if (size > most && i == leading) {
      text += "…";
      i = size - 2;
    } else {
      append_item(i);
    }
  }
}

/// Appends "0.1×0 + (−0.2)×1".
void append_products(std::string& text, const std::vector<Decimal>& weights,
                     const std::vector<Decimal>& x);

}  // namespace perceptrace
