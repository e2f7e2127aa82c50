// A method with numbers filled in: the working of one step.
#pragma once

#include "working/method.hpp"

namespace perceptrace {

class Working {
 public:
  Working() = default;
  /// The method must outlive it. Every value starts at 0.
  Working(const Method& method, Arithmetic arithmetic)
      : values(arithmetic, method.quantities.size()), method_(&method) {}
  explicit Working(const Method& method) : Working(method, method.arithmetic) {}

  const Method& method() const { return *method_; }

  /// Gives a quantity the value of its formula, from the values that stand before it now.
  void work_out(Slot slot);
  /// The same for all those that are due.
  void work_out(Due due);
  /// Puts the next values that were due in place of their givens.
  void carry(Due due);

  /// Of a part of a formula that comes out whole.
  int whole_value_of(Formulas::Index index) const;
  Parameters parameters_before() const;
  /// Its changes must have been worked out.
  Parameters parameters_after() const;

  bool is_rounded(Slot slot) const { return slot < rounded.size() && rounded[slot]; }

  Numbers values;  // by slot
  /// Where a model works in fractions: which of its decimals are only the first digits.
  std::vector<bool> rounded;

 private:
  const Method* method_ = nullptr;
};

}  // namespace perceptrace
