// A model's step as worked arithmetic: a list of named quantities, each with a formula over the
// givens and the quantities before it. Text, tables, JSON, the quiz and the grader all walk it.
#pragma once

#include <optional>
#include <string_view>

#include "message/message.hpp"
#include "model/neuron.hpp"
#include "working/shape.hpp"
#include "working/term.hpp"

namespace perceptrace {

/// What a quantity is called.
struct Symbol {
  std::string_view id;    // by programs: "delta"
  std::string_view sign;  // by people: "δ"
  std::string_view word;  // The key of a word for it, where it has no sign.
};

namespace symbol {
inline constexpr Symbol none{};
inline constexpr Symbol sum{"sum", "", "term.sum"};
inline constexpr Symbol z{"z", "z"};
inline constexpr Symbol y{"y", "y"};
inline constexpr Symbol a{"a", "a"};
inline constexpr Symbol error{"error", "", "term.error"};
inline constexpr Symbol change{"change", "Δ"};
inline constexpr Symbol w{"w", "w"};
inline constexpr Symbol loss{"loss", "", "label.loss"};
inline constexpr Symbol delta{"delta", "δ"};
inline constexpr Symbol gradient{"gradient", "g"};
inline constexpr Symbol alpha{"alpha", "α"};
}  // namespace symbol

/// How a quantity appears in the text.
enum class Told : std::uint8_t {
  never,
  inside,      // A formula that uses it spells it out.
  line,        // z = 0.1×1 + 0.2 = 0.3
  bare_line,   // 0.1×1 + 0.2 = 0.3
  line_below,  // a further line on the same unit or weight
  aside,       // beside the line before, where a remark would stand
  decision,    // ≥ 0, so y = 1: at the end of the line before
};

struct Quantity {
  const Symbol* symbol = &symbol::none;
  Told told = Told::never;
  Place at;
  Formulas::Index formula = 0;
  Slot replaces = no_slot;  // the given whose next value it is
};

enum class Phase { forward, compare, backward, update };
/// When a quantity is worked out.
enum class Due { always, on_update, at_batch_end };

/// Quantities that are told together, under one label.
struct Passage {
  /// What each line is about. That also says how a long list is shortened.
  enum class Of { step, outputs, units, parameters };

  Phase phase = Phase::forward;
  Due due = Due::always;
  Of of = Of::step;
  Message label;
  std::string_view explanation;  // the key of a sentence to open with, the first time
  bool lines_up = false;         // its equals signs
  bool in_letters = false;       // Each formula is also written with its quantities' signs.
  Slot only_if = no_slot;        // It is left untold in a step where this is 0.
  Slot first = 0;
  Slot end = 0;
  std::vector<Slot> lines;  // the quantity that starts each
};

/// How a threshold unit came to its answer.
struct Decision {
  Slot z = 0;
  Slot threshold = no_slot;  // where its sum is set against one, and not z against 0
  Slot veto = no_slot;
};

/// Where a step keeps what became of one parameter.
struct Change {
  Place at;
  std::size_t parameter = 0;
  Slot delta = 0;
  Slot after = 0;
  Slot gradient = no_slot;
};

/// A member of a step in a JSON trace.
struct Entry {
  enum class Form { number, list, flag, object, objects };
  std::string_view key;
  Form form = Form::number;
  std::vector<Slot> slots;
  std::vector<std::vector<Entry>> objects;

  /// A list, or its item where it has just one.
  static Entry one_or_list(std::string_view key, std::vector<Slot> slots) {
    return {key, slots.size() == 1 ? Form::number : Form::list, std::move(slots)};
  }
};

/// A column of the step table. People may be shown another quantity than programs are.
struct Column {
  Slot plain = 0;
  Slot for_people = plain;
  bool of_unit = false;  // so that its heading is like "h1.z"
};

/// Its first slots are givens: the row's inputs, its targets and the model's parameters. A kind
/// may add more, and then names its quantities in the order in which they are worked out.
class Method {
 public:
  Method(const Shape& shape, Arithmetic arithmetic);
  /// For a model that does not weigh the inputs themselves, or has not one target for each output.
  Method(const Shape& shape, Arithmetic arithmetic, std::size_t inputs, std::size_t targets);

  // Writing it down. Terms are good until the method is moved.

  Term given();
  Term constant(const Decimal& value, std::string symbol = "") {
    return Term::constant(formulas, value, std::move(symbol));
  }
  Term term(Slot slot) { return {formulas, nodes_[slot]}; }
  Term parameter(std::size_t index) { return term(first_parameter() + static_cast<Slot>(index)); }
  Terms terms(Slot first, std::size_t count);
  /// The quantities that are named from here on belong to this passage.
  void begin(Passage passage);
  Slot name(const Term& term, const Symbol& symbol = symbol::none, Told told = Told::never,
            Place at = {});
  /// Names the next value of a given.
  Slot name_next(Slot given, const Term& term, const Symbol& symbol = symbol::none,
                 Told told = Told::never, Place at = {});
  Slot slot_of(const Term& term) { return formulas.nodes[term.index_in(formulas)].slot; }

  // What a misconception does.

  /// How a quantity is worked out, as a term to build on.
  Term formula_of(Slot slot);
  void swap(Slot slot, const Term& term) { quantities[slot].formula = term.index_in(formulas); }

  // Reading it.

  Slot first_target() const { return inputs_; }
  Slot first_parameter() const { return inputs_ + outputs_; }
  std::size_t parameters() const { return parameters_; }
  /// The givens that the kind added come next.
  Slot first_extra() const { return first_parameter() + parameters_; }
  /// The givens end here.
  Slot first_worked() const { return passages[0].first; }
  /// Whether a formula divides, or calls a function that only doubles have.
  bool needs_doubles() const;
  /// All that have this symbol.
  std::vector<Slot> slots_of(const Symbol& symbol) const;
  const Decision* decision_of(Slot answer) const;

  Arithmetic arithmetic;
  Formulas formulas;
  std::vector<Quantity> quantities;  // by slot
  std::vector<Passage> passages;
  std::vector<std::vector<Slot>> outputs;            // of each unit, by layer
  std::vector<std::pair<Slot, Decision>> decisions;  // by the slot of their answer, in order
  std::vector<Slot> weighed;          // what its weights multiply, where that is not the inputs
  std::vector<Slot> input_gradients;  // where finding those is its whole purpose
  Slot winner = no_slot;              // the number of the class that it answers, where it picks one
  Slot trigger = no_slot;             // If there is one, an update where it is 0 changes nothing.
  std::vector<Change> changes;
  std::vector<Slot> totals;  // givens that sum up a batch, and start again after it
  std::vector<Entry> entries;
  std::vector<Column> columns;

 private:
  Slot inputs_;
  Slot outputs_;
  Slot parameters_;
  std::vector<Formulas::Index> nodes_;  // by slot
};

/// first, first + 1, and so on
std::vector<Slot> slots_from(Slot first, std::size_t count);

}  // namespace perceptrace
