// A way in which students get a rule wrong: its method, with some formulas swapped for others.
#pragma once

#include <functional>

#include "working/method.hpp"

namespace perceptrace {

/// What marks are given for.
enum class Skill { forward, decide, backward, update };

struct Misconception {
  /// A convention would be right in another book. `no_work` leaves later steps with nothing new.
  enum class Gravity { convention, method, no_work };
  /// The order in which it meets the rows.
  enum class Course { as_set, restarts, skips_last_row };

  std::string_view cause;  // Its feedback is the message "cause.NAME", with _ for -.
  Skill skill = Skill::update;
  /// Swaps the formulas. It builds on what they are now, so two misconceptions can be had at once.
  std::function<void(Method&)> edit;
  Gravity gravity = Gravity::method;
  bool is_planted = true;  // A worksheet's variants must show it, if they can.

  // What no formula can say.
  Course course = Course::as_set;
  bool in_doubles = false;
  bool resets = false;  // the weights, in each epoch
  bool defers = false;  // its updates, to the epoch's end
  bool lists_weights_before = false;

  /// Has another edit follow its own.
  void then(const std::function<void(Method&)>& next) {
    edit = [own = edit, next](Method& method) {
      own(method);
      next(method);
    };
  }
};

}  // namespace perceptrace
