#include "working/method.hpp"

#include <algorithm>
#include <numeric>

namespace perceptrace {

Method::Method(const Shape& shape, Arithmetic arithmetic)
    : Method(shape, arithmetic, shape.inputs(), shape.outputs()) {}

Method::Method(const Shape& shape, Arithmetic arithmetic, std::size_t inputs, std::size_t targets)
    : arithmetic(arithmetic),
      outputs(shape.layers()),
      inputs_(static_cast<Slot>(inputs)),
      outputs_(static_cast<Slot>(targets)),
      parameters_(static_cast<Slot>(shape.parameters())) {
  while (quantities.size() < first_extra()) given();
  entries = {{"x", Entry::Form::list, slots_from(0, inputs_)}};
  if (targets > 0)
    entries.push_back(Entry::one_or_list("target", slots_from(first_target(), targets)));
}

Term Method::given() {
  formulas.nodes.push_back({Formulas::Op::given});
  return term(name({formulas, static_cast<Formulas::Index>(formulas.nodes.size() - 1)}));
}

Terms Method::terms(Slot first, std::size_t count) {
  Terms all;
  for (const Slot slot : slots_from(first, count)) all.push_back(term(slot));
  return all;
}

void Method::begin(Passage passage) {
  passage.first = passage.end = static_cast<Slot>(quantities.size());
  passages.push_back(std::move(passage));
}

Slot Method::name(const Term& term, const Symbol& symbol, Told told, Place at) {
  const auto slot = static_cast<Slot>(quantities.size());
  const Formulas::Index index = term.index_in(formulas);
  if (formulas.nodes[index].slot == no_slot) formulas.nodes[index].slot = slot;
  quantities.push_back({&symbol, told, at, index});
  nodes_.push_back(index);
  if (passages.empty()) return slot;
  passages.back().end = slot + 1;
  if (told == Told::line || told == Told::bare_line) passages.back().lines.push_back(slot);
  return slot;
}

Slot Method::name_next(Slot given, const Term& term, const Symbol& symbol, Told told, Place at) {
  const Slot slot = name(term, symbol, told, at);
  quantities[slot].replaces = given;
  return slot;
}

Term Method::formula_of(Slot slot) {
  Formulas::Node copy = formulas.nodes[quantities[slot].formula];
  copy.slot = no_slot;
  formulas.nodes.push_back(copy);
  return {formulas, static_cast<Formulas::Index>(formulas.nodes.size() - 1)};
}

bool Method::needs_doubles() const {
  const auto divides = [](const Formulas::Node& node) { return node.op == Formulas::Op::over; };
  const auto is_inexact = [](const Formulas::Call& call) { return !call.of_decimals; };
  return arithmetic == Arithmetic::doubles ||
         std::any_of(formulas.nodes.begin(), formulas.nodes.end(), divides) ||
         std::any_of(formulas.calls.begin(), formulas.calls.end(), is_inexact);
}

std::vector<Slot> Method::slots_of(const Symbol& symbol) const {
  std::vector<Slot> found;
  for (Slot slot = 0; slot < quantities.size(); ++slot) {
    if (quantities[slot].symbol == &symbol) found.push_back(slot);
  }
  return found;
}

const Decision* Method::decision_of(Slot answer) const {
  const auto found = std::partition_point(decisions.begin(), decisions.end(),
                                          [&](const auto& entry) { return entry.first < answer; });
  return found != decisions.end() && found->first == answer ? &found->second : nullptr;
}

std::vector<Slot> slots_from(Slot first, std::size_t count) {
  std::vector<Slot> slots(count);
  std::iota(slots.begin(), slots.end(), first);
  return slots;
}

}  // namespace perceptrace
