// Writes a quantity's formula with a step's numbers filled in.
#pragma once

#include "tell/voice.hpp"
#include "working/working.hpp"

namespace perceptrace {

/// Writes a step's numbers. The text of one that comes again, as weights do, is kept until it
/// changes.
class Spellings {
 public:
  Spellings(const Voice& voice, const Model& model) : voice_(voice), model_(model) {}

  /// An operand is in brackets where it is negative.
  void append(const Numbers& values, Slot slot, bool as_operand, std::string& text);

 private:
  struct Spelt {
    Decimal exact;
    double real = 0;
    std::string operand;
  };

  void spell(const Numbers& values, Slot slot, bool as_operand, std::string& text) const;

  const Voice& voice_;
  const Model& model_;
  static constexpr std::size_t most_kept =
      512;  // Slots share places, so a large model needs no more.
  std::vector<Spelt> spelt_ = std::vector<Spelt>(most_kept);
};

class FormulaWriter {
 public:
  /// Appends to `text`.
  FormulaWriter(Spellings& spellings, const Working& working, std::string& text)
      : spellings_(spellings),
        working_(working),
        formulas_(working.method().formulas),
        text_(text) {}

  /// "0.1×0 + (−0.2)×1". Nothing for a quantity that is just another under a second name.
  void formula(Slot slot);
  void value(Slot slot);

 private:
  using Index = Formulas::Index;
  /// Where a part stands decides whether it needs brackets.
  enum class Spot { first, later, factor };

  void part(Index index, Spot spot);
  void operation(const Formulas::Node& node);
  void product(const Formulas::Node& node);
  void call(const Formulas::Call& call);
  void bracketed(const Formulas::Node& node);
  void number(const Decimal& value, Spot spot);
  bool is_written_out(const Formulas::Node& node) const;

  Spellings& spellings_;
  const Working& working_;
  const Formulas& formulas_;
  std::string& text_;
};

/// "δ", or a word where a quantity has no sign.
std::string name_of(const Symbol& symbol, const Language& say);

}  // namespace perceptrace
