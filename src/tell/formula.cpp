#include "tell/formula.hpp"

namespace perceptrace {

using Op = Formulas::Op;

std::string name_of(const Symbol& symbol, const Language& say) {
  return symbol.sign.empty() ? say(symbol.word) : std::string(symbol.sign);
}

void Spellings::spell(const Numbers& values, Slot slot, bool as_operand, std::string& text) const {
  if (values.is_exact()) {
    const Decimal& value = values.decimals()[slot];
    return as_operand ? append_operand(text, value) : append_shown(text, value);
  }
  const std::string number =
      model_.is_smooth ? voice_.rounded(values.real(slot)) : shown(values.exact(slot));
  text += as_operand && number.starts_with("−") ? "(" + number + ")" : number;
}

void Spellings::append(const Numbers& values, Slot slot, bool as_operand, std::string& text) {
  auto& [exact, real, operand] = spelt_[slot % most_kept];
  const bool is_again = values.is_exact() ? exact.is_same_count(values.decimals()[slot])
                                          : real == values.doubles()[slot];
  if (!is_again) {
    if (values.is_exact()) exact = values.decimals()[slot];
    if (!values.is_exact()) real = values.doubles()[slot];
    operand.clear();
    return spell(values, slot, as_operand, text);
  }
  if (operand.empty()) spell(values, slot, true, operand);
  const std::size_t bracket = !as_operand && operand[0] == '(' ? 1 : 0;
  text.append(operand.data() + bracket, operand.size() - 2 * bracket);
}

void FormulaWriter::formula(Slot slot) {
  const Formulas::Node& node = formulas_.nodes[working_.method().quantities[slot].formula];
  if (node.slot == slot || is_written_out(node)) operation(node);
}

void FormulaWriter::value(Slot slot) { spellings_.append(working_.values, slot, false, text_); }

bool FormulaWriter::is_written_out(const Formulas::Node& node) const {
  return node.slot == no_slot || working_.method().quantities[node.slot].told == Told::inside;
}

void FormulaWriter::number(const Decimal& value, Spot spot) {
  spot == Spot::first ? append_shown(text_, value) : append_operand(text_, value);
}

/// A negative number has brackets unless it comes first. So has a sum that is a factor.
void FormulaWriter::part(Index index, Spot spot) {
  const Formulas::Node& node = formulas_.nodes[index];
  if (!is_written_out(node)) {
    spellings_.append(working_.values, node.slot, spot != Spot::first, text_);
  } else if (node.op == Op::by_signs) {
    number(working_.whole_value_of(index), spot);
  } else if (node.op == Op::constant) {
    const Formulas::Constant& constant = formulas_.constants[node.left];
    if (constant.symbol.empty()) number(constant.exact, spot);
    text_ += constant.symbol;
  } else {
    const bool is_loose =
        node.op == Op::sum || node.op == Op::plus || node.op == Op::minus || node.op == Op::over;
    spot == Spot::factor&& is_loose ? bracketed(node) : operation(node);
  }
}

void FormulaWriter::bracketed(const Formulas::Node& node) {
  text_ += '(';
  operation(node);
  text_ += ')';
}

void FormulaWriter::operation(const Formulas::Node& node) {
  const auto both = [&](Spot left, std::string_view sign, Spot right) {
    part(node.left, left);
    text_ += sign;
    part(node.right, right);
  };
  switch (node.op) {
    case Op::plus: return both(Spot::first, " + ", Spot::later);
    case Op::minus: return both(Spot::first, " − ", Spot::later);
    case Op::over: return both(Spot::first, "/", Spot::factor);
    case Op::chained: return both(Spot::factor, " × ", Spot::factor);
    case Op::times: return product(node);
    case Op::bracketed: return bracketed(formulas_.nodes[node.left]);
    case Op::call: return call(formulas_.calls[node.left]);
    case Op::negated: {
      text_ += "−";
      return part(node.left, Spot::factor);
    }
    case Op::sum: {
      const std::vector<Index>& summands = formulas_.sums[node.left];
      return append_list(text_, summands.size(), " + ",
                         [&](std::size_t i) { part(summands[i], Spot::later); });
    }
    case Op::given:
    case Op::constant:
    case Op::by_signs: break;
  }
}

/// a×a is written a², and so c×a×a is c×a².
void FormulaWriter::product(const Formulas::Node& node) {
  const Formulas::Node& left = formulas_.nodes[node.left];
  const bool ends_in_the_same =
      left.op == Op::times && is_written_out(left) && left.right == node.right;
  part(node.left, Spot::factor);
  if (node.left == node.right || ends_in_the_same) {
    text_ += "²";
  } else {
    text_ += std::string_view("×");
    part(node.right, Spot::factor);
  }
}

void FormulaWriter::call(const Formulas::Call& call) {
  std::string_view rest = call.pattern;
  for (std::size_t gap = rest.find('{'); gap != rest.npos; gap = rest.find('{')) {
    text_ += rest.substr(0, gap);
    part(call.arguments[static_cast<std::size_t>(rest[gap + 1] - '0')], Spot::later);
    rest.remove_prefix(gap + std::string_view("{0}").size());
  }
  text_ += rest;
}

}  // namespace perceptrace
