// Writes a quantity's formula: once with gaps, and then with each step's numbers in them.
#pragma once

#include "number/snippet.hpp"
#include "tell/voice.hpp"
#include "working/working.hpp"

namespace perceptrace {

/// "□×□ + □×□"
struct Pattern {
  struct Gap {
    Snippet before;
    Slot slot = no_slot;
    bool as_operand = false;     // and so in brackets where it is negative
    Formulas::Index choice = 0;  // whose value it takes, where it has no slot
  };

  std::vector<Gap> gaps;
  Snippet end;
};

/// Empty for a quantity that is just another under a second name.
Pattern formula_of(const Method& method, Slot slot, const std::string& opening = "");
/// With each quantity's sign in place of a gap: "q×z".
std::string letters_of(const Method& method, Slot slot);
/// The formula, then " = " and the quantity's value.
Pattern equation_of(const Method& method, Slot slot, const std::string& opening = "");

class PatternFiller {
 public:
  PatternFiller(const Voice& voice, const Model& model) : voice_(voice), model_(model) {}

  void append(const Pattern& pattern, const Working& working, std::string& text);

 private:
  /// Rounding a double is slow, so its text is kept until it changes.
  struct Spelt {
    double value = 0;
    std::string text;
  };

  void put_double(double value, bool is_rounded, const Pattern::Gap& gap, Gatherer& out);

  const Voice& voice_;
  const Model& model_;
  static constexpr std::size_t most_kept = 256;  // Slots share places, so any model needs no more.
  std::vector<Spelt> spelt_ = std::vector<Spelt>(most_kept);
};

/// "δ", or a word where a quantity has no sign.
std::string name_of(const Symbol& symbol, const Language& say);

}  // namespace perceptrace
