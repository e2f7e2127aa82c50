// Works an exercise box by box, rightly or with some misconceptions. A box may be overwritten, and
// those after it then follow from the new value.
#pragma once

#include "exercise/exercise.hpp"

namespace perceptrace {

/// How a student goes about an exercise: the model's method, with what any misconceptions change.
class Habits {
 public:
  explicit Habits(const Exercise& exercise, const std::vector<const Misconception*>& wrong = {});

  /// Its own, if any formula is swapped.
  const std::optional<Method>& method() const { return edited_; }

  Misconception::Course course = Misconception::Course::as_set;
  bool in_doubles = false;
  bool resets = false;
  bool defers = false;
  bool lists_weights_before = false;

 private:
  std::optional<Method> edited_;
};

class Pencil {
 public:
  /// Both must outlive it.
  Pencil(const Exercise& exercise, const Habits& habits);

  /// Goes on to the next step. False if there is none.
  bool begin_step();
  std::size_t row() const { return exercise_.steps[visit_].at.row; }
  /// Whether this is the last step that it takes in an epoch.
  bool ends_epoch() const;
  /// Works out a box of this step. They must be taken in order. Nothing where it has no value.
  std::optional<Decimal> work_out(std::size_t box);
  void overwrite(std::size_t box, const Decimal& value);
  /// What a parameter's box would hold if it were just copied down.
  const Decimal& carried(std::size_t box) const {
    return carried_[box - exercise_.first_parameter];
  }
  /// A single neuron's, until this step's update.
  Decimal bias() const { return working_.values.exact(method_.first_extra() - 1); }

  /// A whole step, with 0 for whatever has no value.
  StepValues work_step();

 private:
  bool move_on();
  void work_through(Slot last);
  bool updates();
  void finish_update();
  std::optional<Decimal> value_in(Slot slot) const;

  const Exercise& exercise_;
  const Habits& habits_;
  const Method& method_;
  Working working_;
  std::vector<bool> is_carried_;  // by given: from one step to the next, and not set by the row
  std::size_t steps_ = 0;         // begun
  std::size_t visit_ = 0;         // the key's step that has the same row
  Slot next_ = 0;                 // the first quantity that has not been worked out
  std::optional<bool> updates_;
  bool is_finished_ = false;
  std::vector<Decimal> before_;    // the parameters
  std::vector<Decimal> carried_;   // the same, as they were last listed
  std::vector<Decimal> deferred_;  // changes
};

}  // namespace perceptrace
