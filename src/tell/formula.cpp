#include "tell/formula.hpp"

namespace perceptrace {
namespace {

class PatternWriter {
  using Op = Formulas::Op;
  using Index = Formulas::Index;
  /// Where a part stands decides whether it needs brackets.
  enum class Spot { first, later, factor };

 public:
  PatternWriter(const Method& method, std::string opening)
      : method_(method), formulas_(method.formulas), text_(std::move(opening)) {}

  std::string in_letters(Slot slot) {
    in_letters_ = true;
    const Formulas::Node& node = formulas_.nodes[method_.quantities[slot].formula];
    node.slot == slot ? operation(node) : gap(node.slot, Spot::first);
    return std::move(text_);
  }

  Pattern write(Slot slot, bool with_value) {
    const Formulas::Node& node = formulas_.nodes[method_.quantities[slot].formula];
    const bool has_formula = (node.slot == slot || is_written_out(node)) && !is_a_choice(node) &&
                             node.op != Op::constant;
    if (has_formula) operation(node);
    if (has_formula && with_value) text_ += " = ";
    if (with_value) gap(slot, Spot::first);
    pattern_.end.assign(text_);
    return std::move(pattern_);
  }

 private:
  bool is_written_out(const Formulas::Node& node) const {
    return node.slot == no_slot || method_.quantities[node.slot].told == Told::inside;
  }

  bool is_a_choice(const Formulas::Node& node) const {
    return node.op == Op::by_signs ||
           (node.op == Op::call && formulas_.calls[node.left].pattern.empty());
  }

  void gap(Slot slot, Spot spot, Index choice = 0) {
    if (in_letters_) {
      text_ += method_.quantities[slot].symbol->sign;
      return;
    }
    pattern_.gaps.push_back({Snippet(text_), slot, spot != Spot::first, choice});
    text_.clear();
  }

  /// A negative number has brackets unless it comes first. So has a sum that is a factor.
  void part(Index index, Spot spot) {
    const Formulas::Node& node = formulas_.nodes[index];
    if (!is_written_out(node)) return gap(node.slot, spot);
    if (is_a_choice(node)) return gap(no_slot, spot, index);
    if (node.op == Op::constant) {
      const auto& [value, real, symbol] = formulas_.constants[node.left];
      text_ += !symbol.empty() ? symbol : spot == Spot::first ? shown(value) : operand(value);
      return;
    }
    const bool is_loose =
        node.op == Op::sum || node.op == Op::plus || node.op == Op::minus || node.op == Op::over;
    spot == Spot::factor&& is_loose ? bracketed(node) : operation(node);
  }

  void bracketed(const Formulas::Node& node) {
    text_ += '(';
    operation(node);
    text_ += ')';
  }

  void operation(const Formulas::Node& node) {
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
  void product(const Formulas::Node& node) {
    const Formulas::Node& left = formulas_.nodes[node.left];
    const bool ends_in_the_same =
        left.op == Op::times && is_written_out(left) && left.right == node.right;
    part(node.left, Spot::factor);
    if (node.left == node.right || ends_in_the_same) {
      text_ += "²";
    } else {
      text_ += "×";
      part(node.right, Spot::factor);
    }
  }

  void call(const Formulas::Call& call) {
    std::string_view rest = call.pattern;
    for (std::size_t open = rest.find('{'); open != rest.npos; open = rest.find('{')) {
      text_ += rest.substr(0, open);
      const auto argument = static_cast<std::size_t>(rest[open + 1] - '0');
      rest.remove_prefix(open + std::string_view("{0}").size());
      const bool stands_alone = (text_.ends_with("(") || text_.ends_with(", ")) &&
                                (rest.starts_with(")") || rest.starts_with(","));
      part(call.arguments[argument], stands_alone ? Spot::first : Spot::later);
    }
    text_ += rest;
  }

  const Method& method_;
  const Formulas& formulas_;
  bool in_letters_ = false;
  std::string text_;  // since the last gap
  Pattern pattern_;
};

void put_decimal(const Decimal& value, bool as_operand, Gatherer& out) {
  const bool is_negative = value.sign() < 0;
  if (is_negative && as_operand) out.put("(");
  if (is_negative) out.put("−");
  if (const char* end = value.write_size_if_brief(out.room_for(Decimal::brief_length))) {
    out.end_at(end);
  } else {
    out.put(abs(value).str());
  }
  if (is_negative && as_operand) out.put(")");
}

}  // namespace

Pattern formula_of(const Method& method, Slot slot, const std::string& opening) {
  return PatternWriter(method, opening).write(slot, false);
}

std::string letters_of(const Method& method, Slot slot) {
  return PatternWriter(method, "").in_letters(slot);
}

Pattern equation_of(const Method& method, Slot slot, const std::string& opening) {
  return PatternWriter(method, opening).write(slot, true);
}

void PatternFiller::append(const Pattern& pattern, const Working& working, std::string& text) {
  Gatherer out(text);
  for (const Pattern::Gap& gap : pattern.gaps) {
    out.put(gap.before);
    if (gap.slot == no_slot) {
      put_decimal(working.whole_value_of(gap.choice), gap.as_operand, out);
    } else if (working.values.is_exact() && !working.is_rounded(gap.slot)) {
      put_decimal(working.values.decimals()[gap.slot], gap.as_operand, out);
    } else {
      put_double(working.values.real(gap.slot), model_.is_rounded || working.values.is_exact(), gap,
                 out);
    }
  }
  out.put(pattern.end);
  out.flush();
}

void PatternFiller::put_double(double value, bool is_rounded, const Pattern::Gap& gap,
                               Gatherer& out) {
  auto& [last, text] = spelt_[gap.slot % most_kept];
  if (text.empty() || value != last) {
    text = is_rounded ? voice_.rounded(value) : shown(decimal_of(value));
    last = value;
  }
  const bool has_brackets = gap.as_operand && text.starts_with("−");
  if (has_brackets) out.put("(");
  out.put(text);
  if (has_brackets) out.put(")");
}

std::string name_of(const Symbol& symbol, const Language& say) {
  return symbol.sign.empty() ? say(symbol.word) : std::string(symbol.sign);
}

}  // namespace perceptrace
