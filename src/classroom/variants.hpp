// Makes variants of a lesson that are equally hard, easy by hand, and all end differently.
#pragma once

#include <set>

#include "classroom/exercise.hpp"

namespace perceptrace {

/// What all the variants of a set have in common.
struct Plan {
  std::int64_t epochs = 0;
  std::int64_t updates = 0;
  bool converges = false;  // in the last epoch, and not before
};

/// Equal for variants that end on the same weights.
std::string ending_of(const Line& line);

class VariantMaker {
 public:
  /// Whatever of the plan is not given is chosen to suit the lesson.
  VariantMaker(const Lesson& lesson, std::optional<std::int64_t> epochs,
               std::optional<std::int64_t> updates);

  const Plan& plan() const { return plan_; }

  /// A lesson whose ending is not among those taken, and is now. Nothing if none can be found.
  std::optional<Json> make(std::uint32_t seed, std::set<std::string>& endings) const;

 private:
  /// How far a variant may stray from the lesson's rows.
  enum class Freedom { order, stretch, shift };
  struct Tally {
    std::int64_t updates = 0;
    std::int64_t first_clean_epoch = 0;
    bool has_tie = false;
    Line end;
  };

  Drill draw(Random& random, Freedom freedom) const;
  Tally tally(const Drill& drill) const;
  bool fits(const Tally& tally) const;
  bool shows_misconceptions(Drill& drill) const;
  void settle_plan(std::optional<std::int64_t> updates);
  Json document(const Drill& drill) const;

  const Lesson& lesson_;
  std::size_t model_;
  Perceptron learner_;
  std::size_t rows_;
  Plan plan_;
  Freedom least_freedom_ = Freedom::order;
};

}  // namespace perceptrace
