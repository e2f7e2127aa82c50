// Makes variants of a lesson that are equally hard, easy by hand, and all end differently.
#pragma once

#include <functional>

#include "classroom/exercise.hpp"
#include "classroom/wishes.hpp"

namespace perceptrace {

/// What all the variants of a set have in common.
struct Plan {
  std::int64_t epochs = 0;
  std::int64_t updates = 0;
  bool converges = false;  // in the last epoch, and not before
};

struct Drawn {
  Json lesson;
  std::string ending;  // equal for variants that end on the same weights
};

class VariantMaker {
 public:
  /// Whatever of the plan is not given is chosen to suit the lesson.
  VariantMaker(const Lesson& lesson, const Wishes& wishes);

  const Plan& plan() const { return plan_; }
  /// Changes with whatever the variants of this lesson depend on, the plan aside.
  std::string fingerprint() const;
  /// The lesson's, unless the variants lack something that the lesson is about.
  const Prose& title() const { return title_; }

  /// The first variant from this seed whose ending is wanted. Nothing if none can be found.
  std::optional<Drawn> make(std::uint32_t seed,
                            const std::function<bool(const std::string& ending)>& is_wanted) const;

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
  /// Gives up once there are more updates than that.
  Tally tally(const Drill& drill, std::int64_t most_updates = INT64_MAX) const;
  bool fits(const Tally& tally) const;
  bool shows_misconceptions(const Drill& drill) const;
  void settle_plan();
  void settle_plan_for_variety();
  [[noreturn]] void refuse_plan() const;
  Json document(const Drill& drill) const;

  const Lesson& lesson_;
  Wishes wishes_;
  Prose title_;
  std::size_t model_;
  Perceptron learner_;
  std::size_t rows_;
  Plan plan_;
  Freedom least_freedom_ = Freedom::order;
};

}  // namespace perceptrace
