#include "working/term.hpp"

#include <algorithm>
#include <cmath>

namespace perceptrace {
namespace {

using Op = Formulas::Op;

/// Adds an item, and returns its index.
template <class Item>
Formulas::Index keep(std::vector<Item>& items, Item item) {
  items.push_back(std::move(item));
  return static_cast<Formulas::Index>(items.size() - 1);
}

}  // namespace

Term Term::add(Formulas& formulas, Formulas::Node node) {
  return {formulas, keep(formulas.nodes, node)};
}

Term Term::constant(Formulas& formulas, const Decimal& value, std::string symbol) {
  return add(formulas, {Op::constant,
                        keep(formulas.constants, {value, value.to_double(), std::move(symbol)})});
}

Formulas::Index Term::index_in(Formulas& formulas) const {
  if (formulas_ != nullptr) return index_;
  return constant(formulas, Decimal::shortest(literal_), literal_ == 0.5 ? "½" : "").index_;
}

Term Term::of(Op op, const Term& a, const Term& b) {
  Formulas& formulas = *(a.formulas_ != nullptr ? a : b).formulas_;
  return add(formulas, {op, a.index_in(formulas), b.index_in(formulas)});
}

/// 1 − β is written as one number, as a person would write it.
Term operator-(const Term& a, const Term& b) {
  if (a.formulas_ != nullptr || b.node().op != Op::constant) return Term::of(Op::minus, a, b);
  Formulas& formulas = *b.formulas_;
  const Formulas::Constant& less = formulas.constants[b.node().left];
  const Formulas::Constant rest{Decimal::shortest(a.literal_) - less.exact, a.literal_ - less.real};
  return Term::add(formulas, {Op::constant, keep(formulas.constants, rest)});
}

Term& Term::operator+=(const Term& more) {
  if (*this == 0)
    return *this = add(*more.formulas_, {Op::sum, keep(more.formulas_->sums, {more.index_})});
  if (node().op != Op::sum) return *this = *this + more;
  formulas_->sums[node().left].push_back(more.index_);
  return *this;
}

Terms Term::summands() const {
  Terms all;
  for (const Formulas::Index index : formulas_->sums[node().left])
    all.emplace_back(*formulas_, index);
  return all;
}

std::optional<Decimal> Term::fixed_value() const {
  if (node().op != Op::constant) return std::nullopt;
  return formulas_->constants[node().left].exact;
}

Term by_signs(const Term& a, const Term& b, const std::function<int(int, int)>& choose) {
  Formulas& formulas = *a.formulas_;
  Formulas::Choice choice{a.index_, b.index_in(formulas)};
  for (int first = -1; first <= 1; ++first) {
    for (int second = -1; second <= 1; ++second)
      choice.values[first + 1][second + 1] = choose(first, second);
  }
  return Term::add(formulas, {Op::by_signs, keep(formulas.choices, choice)});
}

Term call(const Terms& arguments, Formulas::Call how) {
  const auto is_formula = [](const Term& term) { return term.formulas_ != nullptr; };
  Formulas& formulas = *std::find_if(arguments.begin(), arguments.end(), is_formula)->formulas_;
  for (const Term& argument : arguments) how.arguments.push_back(argument.index_in(formulas));
  return Term::add(formulas, {Op::call, keep(formulas.calls, std::move(how))});
}

Term sign(const Term& a) {
  return by_signs(a, a, [](int own, int /*same*/) { return own; });
}

Term one_if_positive(const Term& a) {
  return by_signs(a, a, [](int own, int /*same*/) { return own > 0 ? 1 : 0; });
}

Term sqrt(const Term& a) {
  return call("√({0})", {a}, [](const auto& values) { return std::sqrt(values[0]); });
}

Terms operator*(const Term& factor, const Terms& row) {
  Terms products;
  for (const Term& cell : row) products.push_back(factor * cell);
  return products;
}

Terms& operator+=(Terms& total, const Terms& more) {
  for (std::size_t i = 0; i < total.size(); ++i) total[i] += more[i];
  return total;
}

}  // namespace perceptrace
