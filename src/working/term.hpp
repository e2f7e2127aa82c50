// A number that remembers how it was made, as micrograd's does. Run a rule on Terms, and what
// comes out is its formulas. They are kept once for a model, and filled in anew at each step.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "number/decimal.hpp"

namespace perceptrace {

/// Where a step keeps the value of a given or of a named quantity.
using Slot = std::uint32_t;
constexpr Slot no_slot = UINT32_MAX;

/// All the formulas of one model. A node's operands are earlier nodes.
struct Formulas {
  using Index = std::uint32_t;
  enum class Op : std::uint8_t {
    given,
    constant,  // constants[left]
    sum,       // of sums[left], from the left
    plus,
    minus,
    times,
    chained,  // times, set off as the chain rule
    over,
    negated,
    bracketed,
    by_signs,  // choices[left]
    call,      // calls[left]
  };
  struct Node {
    Op op;
    Index left = 0;
    Index right = 0;
    Slot slot = no_slot;  // where it has been given a name
  };
  struct Constant {
    Decimal exact;
    double real;
    std::string symbol;  // that is written in its place, if any
  };
  /// A whole number that depends only on the signs of two others, as a threshold's answer does.
  struct Choice {
    Index first;
    Index second;
    std::array<std::array<int, 3>, 3> values;  // by sign + 1
  };
  /// A function of some numbers, and how to write it: "√({0})". With no pattern it is a whole
  /// number, and is written as its value.
  struct Call {
    std::string pattern;
    std::vector<Index> arguments;
    std::function<double(std::span<const double>)> of_doubles;
    std::function<Decimal(std::span<const Decimal>)> of_decimals;  // where it can be exact
  };

  std::vector<Node> nodes;
  std::vector<Constant> constants;
  std::vector<std::vector<Index>> sums;
  std::vector<Choice> choices;
  std::vector<Call> calls;
};

class Term {
 public:
  /// A literal in a rule, such as the 1 in 1 − a.
  Term(double literal = 0) : literal_(literal) {}  // NOLINT(google-explicit-constructor)
  Term(Formulas& formulas, Formulas::Index index) : formulas_(&formulas), index_(index) {}
  static Term constant(Formulas& formulas, const Decimal& value, std::string symbol = "");

  /// Its node, which a literal gets only now.
  Formulas::Index index_in(Formulas& formulas) const;
  /// The operands of a + b, a − b and the like, and those of a sum.
  Term left() const { return {*formulas_, node().left}; }
  Term right() const { return {*formulas_, node().right}; }
  std::vector<Term> summands() const;
  Term argument(std::size_t i) const {
    return {*formulas_, formulas_->calls[node().left].arguments[i]};
  }
  /// Its value, if it is a constant.
  std::optional<Decimal> fixed_value() const;
  /// A constant in the same formulas.
  Term constant(const Decimal& value) const { return constant(*formulas_, value); }

  friend Term operator+(const Term& a, const Term& b) { return of(Formulas::Op::plus, a, b); }
  friend Term operator-(const Term& a, const Term& b);
  friend Term operator*(const Term& a, const Term& b) { return of(Formulas::Op::times, a, b); }
  friend Term operator/(const Term& a, const Term& b) { return of(Formulas::Op::over, a, b); }
  friend Term operator-(const Term& a) { return of(Formulas::Op::negated, a, a); }
  friend Term chain(const Term& a, const Term& b) { return of(Formulas::Op::chained, a, b); }
  friend Term bracketed(const Term& a) { return of(Formulas::Op::bracketed, a, a); }
  /// Adding to a literal 0 starts a sum, which a trace may shorten in its middle.
  Term& operator+=(const Term& more);
  Term& operator-=(const Term& less) { return *this = *this - less; }
  /// A formula is not a number, so a rule's `if (error != 0)` goes on to write its update down.
  bool operator==(int number) const { return formulas_ == nullptr && literal_ == number; }

  friend Term by_signs(const Term& a, const Term& b, const std::function<int(int, int)>& choose);
  friend Term call(const std::vector<Term>& arguments, Formulas::Call how);

 private:
  static Term of(Formulas::Op op, const Term& a, const Term& b);
  static Term add(Formulas& formulas, Formulas::Node node);
  const Formulas::Node& node() const { return formulas_->nodes[index_]; }

  Formulas* formulas_ = nullptr;
  Formulas::Index index_ = 0;
  double literal_ = 0;
};

Term by_signs(const Term& a, const Term& b, const std::function<int(int, int)>& choose);
Term call(const std::vector<Term>& arguments, Formulas::Call how);
inline Term call(std::string pattern, const std::vector<Term>& arguments,
                 std::function<double(std::span<const double>)> function) {
  return call(arguments, {std::move(pattern), {}, std::move(function), {}});
}
/// A whole number that `choose` finds from the arguments, whether they are exact or not.
Term choice_among(const std::vector<Term>& arguments, const auto& choose) {
  return call(arguments, {"", {}, choose, choose});
}

Term sign(const Term& a);
Term one_if_positive(const Term& a);
Term sqrt(const Term& a);

using Terms = std::vector<Term>;
Terms operator*(const Term& factor, const Terms& row);
Terms& operator+=(Terms& total, const Terms& more);

}  // namespace perceptrace
