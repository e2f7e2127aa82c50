// Makes variants of a lesson that are equally hard, easy by hand, and all end differently.
#pragma once

#include <functional>

#include "classroom/wishes.hpp"
#include "exercise/exercise.hpp"

namespace perceptrace {

/// What all the variants of a set have in common.
struct Plan {
  std::int64_t epochs = 0;
  std::int64_t updates = 0;
};

struct Drawn {
  Json lesson;
  std::string ending;  // equal for variants that have the same answer
};

class VariantMaker {
 public:
  using IsWanted = std::function<bool(const std::string& ending)>;
  virtual ~VariantMaker() = default;

  /// The first variant from this seed whose ending is wanted, if one can be found. The more endings
  /// are `taken`, the further it strays from small numbers.
  virtual std::optional<Drawn> make(std::uint32_t seed, std::size_t taken,
                                    const IsWanted& is_wanted) const = 0;

  Plan plan;
  std::uint64_t fingerprint = 0;  // of whatever the variants depend on, the plan aside
  Prose title;                    // the lesson's, unless the variants lack what it is about

 protected:
  /// Throws an Error for a lesson that is too large to work by hand.
  VariantMaker(const Lesson& lesson, const Wishes& wishes, std::size_t rows);

  /// `rows` have their targets too, and `start` is in the order of Parameters.
  Json document(const std::vector<std::vector<Decimal>>& rows, const std::vector<Decimal>& start,
                const std::optional<Decimal>& rate) const;
  [[noreturn]] void refuse_plan() const;
  /// For variants that are not about what the lesson is.
  void take_plain_title();

  const Lesson& lesson_;
  Wishes wishes_;
  std::size_t index_;  // of the model
  const Model& model_;
  std::size_t rows_;
};

/// Whatever of the plan is not wished for is chosen to suit the lesson.
std::unique_ptr<VariantMaker> variant_maker(const Lesson& lesson, const Wishes& wishes);

/// A perceptron's variants must end their run in a set way, which takes a quick search of its own.
std::unique_ptr<VariantMaker> perceptron_variants(const Lesson& lesson, const Wishes& wishes);
/// The others are drawn afresh, and tried as they will be set.
std::unique_ptr<VariantMaker> redrawn_variants(const Lesson& lesson, const Wishes& wishes);

/// Whole numbers that are easy by hand give only so many last weights. Past this count, variants
/// with rows of their own need differ only in those.
constexpr std::size_t most_with_own_ending = 300;

/// Of a lesson's rows, how many a variant has.
std::size_t rows_by_hand(const Lesson& lesson);
/// From −most to most.
int whole_within(Random& random, int most);

}  // namespace perceptrace
