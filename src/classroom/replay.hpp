// Works a drill by any method: the right one, or one with a misconception in it.
#pragma once

#include "classroom/exercise.hpp"

namespace perceptrace {

/// Goes down the table cell by cell. A cell may be overwritten, and those after it then follow
/// from the new value.
class Pencil {
 public:
  Pencil(const Drill& drill, const Method& method, Arithmetic arithmetic);

  /// Works out a whole step.
  void work_step();
  StepCells cells() const;
  int sign_of(std::size_t cell) const { return working_.values.sign(slot_of(cell)); }

  /// Works out just the cell after the last one, and returns it.
  Decimal next();
  /// The cell's value in the step in hand.
  void overwrite(std::size_t cell, const Decimal& value) {
    working_.values.set(slot_of(cell), value);
  }
  Line line() const { return line_of(working_.parameters_before()); }
  Decimal bias() const { return working_.values.exact(method_.first_extra() - 1); }
  void go_on_from(const Line& line);
  /// Σ wᵢ·xᵢ in the step in hand.
  Decimal sum() const { return working_.values.exact(method_.slots_of(symbol::sum)[0]); }

 private:
  Slot slot_of(std::size_t cell) const;
  void begin_step();
  void update();

  const Drill& drill_;
  const Method& method_;
  Working working_;
  Decimal rate_;
  std::size_t step_ = 0;
  std::size_t cell_ = 0;
  Slot next_ = 0;  // the first quantity of this step that has not been worked out
};

/// The table that a student with this misconception would hand in.
class Replay {
 public:
  Replay(const Drill& drill, const Misconception& misconception, Arithmetic arithmetic)
      : pencil(drill, misconception.method, arithmetic),
        drill_(drill),
        misconception_(misconception) {}
  Replay(const Drill& drill, const Misconception& misconception)
      : Replay(drill, misconception, misconception.method.arithmetic) {}

  StepCells next();

  Pencil pencil;

 private:
  const Drill& drill_;
  const Misconception& misconception_;
  std::size_t step_ = 0;
};

}  // namespace perceptrace
