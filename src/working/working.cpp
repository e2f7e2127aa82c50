#include "working/working.hpp"

namespace perceptrace {
namespace {

using Op = Formulas::Op;

template <class Number>
class Evaluator {
 public:
  Evaluator(const Method& method, const std::vector<Number>& values)
      : method_(method), formulas_(method.formulas), values_(values) {}

  /// Works out into `result`, which saves a copy of every number in a trace.
  void quantity(Slot slot, Number& result) const {
    const Formulas::Node& node = formulas_.nodes[method_.quantities[slot].formula];
    const bool is_a_second_name = node.slot != slot && node.slot != no_slot;
    if (is_a_second_name) {
      result = values_[node.slot];
    } else if (node.op == Op::times && has_name(node.left) && has_name(node.right)) {
      result = named(node.left) * named(node.right);  // the two commonest formulas by far
    } else if (node.op == Op::plus && has_name(node.left) && has_name(node.right)) {
      (result = named(node.left)) += named(node.right);
    } else {
      apply(node, result);
    }
  }

  /// What has a name has been worked out already. Anything else is worked out into `spare`.
  const Number& value(Formulas::Index index, Number& spare) const {
    if (has_name(index)) return named(index);
    apply(formulas_.nodes[index], spare);
    return spare;
  }
  Number value(Formulas::Index index) const {
    Number spare = 0;
    return value(index, spare);
  }

 private:
  static constexpr bool is_exact = std::is_same_v<Number, Decimal>;

  bool has_name(Formulas::Index index) const { return formulas_.nodes[index].slot != no_slot; }
  const Number& named(Formulas::Index index) const { return values_[formulas_.nodes[index].slot]; }

  void apply(const Formulas::Node& node, Number& result) const {
    Number spare = 0;
    const auto left = [&]() -> const Number& { return value(node.left, result); };
    const auto right = [&]() -> const Number& { return value(node.right, spare); };
    switch (node.op) {
      case Op::plus: (result = left()) += right(); break;
      case Op::minus: (result = left()) += -right(); break;
      case Op::times:
      case Op::chained: result = left() * right(); break;
      case Op::negated: result = -left(); break;
      case Op::bracketed: result = left(); break;
      case Op::sum: {
        const std::vector<Formulas::Index>& summands = formulas_.sums[node.left];
        result = value(summands[0], spare);
        for (std::size_t i = 1; i < summands.size(); ++i) result += value(summands[i], spare);
        break;
      }
      case Op::by_signs: result = chosen(formulas_.choices[node.left], spare); break;
      case Op::constant: result = constant(formulas_.constants[node.left]); break;
      case Op::call: result = called(formulas_.calls[node.left]); break;
      default: result = divided(node);
    }
  }

  int chosen(const Formulas::Choice& choice, Number& spare) const {
    const int first = sign(value(choice.first, spare));
    const int second = sign(value(choice.second, spare));
    return choice.values[first + 1][second + 1];
  }

  static Number constant(const Formulas::Constant& constant) {
    if constexpr (is_exact) {
      return constant.exact;
    } else {
      return constant.real;
    }
  }

  Number called(const Formulas::Call& call) const {
    std::vector<Number> arguments;
    arguments.reserve(call.arguments.size());
    for (const Formulas::Index argument : call.arguments) arguments.push_back(value(argument));
    if constexpr (is_exact) {
      return call.of_decimals(arguments);
    } else {
      return call.of_doubles(arguments);
    }
  }

  Number divided(const Formulas::Node& node) const {
    if constexpr (is_exact) {
      throw std::logic_error("an exact model has a formula that is not exact");
    } else {
      return value(node.left) / value(node.right);
    }
  }

  const Method& method_;
  const Formulas& formulas_;
  const std::vector<Number>& values_;
};

void work_out_all(Slot first, Slot end, const Method& method, Numbers& values) {
  values.visit([&](auto& numbers) {
    const Evaluator evaluator(method, numbers);
    for (Slot slot = first; slot < end; ++slot) evaluator.quantity(slot, numbers[slot]);
  });
}

}  // namespace

void Working::work_out(Slot slot) { work_out_all(slot, slot + 1, *method_, values); }

void Working::work_out(Due due) {
  for (const Passage& passage : method_->passages) {
    if (passage.due == due) work_out_all(passage.first, passage.end, *method_, values);
  }
}

void Working::carry(Due due) {
  for (const Passage& passage : method_->passages) {
    for (Slot slot = passage.first; passage.due == due && slot < passage.end; ++slot) {
      const Slot given = method_->quantities[slot].replaces;
      if (given != no_slot) values.copy(given, values, slot);
    }
  }
  if (due != Due::at_batch_end) return;
  for (const Slot total : method_->totals) values.set(total, 0);
}

int Working::whole_value_of(Formulas::Index index) const {
  return static_cast<int>(values.is_exact()
                              ? Evaluator(*method_, values.decimals()).value(index).estimate()
                              : Evaluator(*method_, values.doubles()).value(index));
}

Parameters Working::parameters_before() const {
  Parameters parameters(values.arithmetic(), method_->parameters());
  for (std::size_t i = 0; i < parameters.size(); ++i)
    parameters.copy(i, values, method_->first_parameter() + i);
  return parameters;
}

Parameters Working::parameters_after() const {
  Parameters parameters = parameters_before();
  for (const Change& change : method_->changes)
    parameters.copy(change.parameter, values, change.after);
  return parameters;
}

}  // namespace perceptrace
