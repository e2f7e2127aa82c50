// Variants of any model: the lesson's own settings, on rows of small numbers that are drawn afresh.
#include <set>

#include "classroom/variants.hpp"
#include "exercise/foresight.hpp"
#include "lesson/read_lesson.hpp"
#include "number/random.hpp"

namespace perceptrace {
namespace {

/// What a variant is good for: the causes that it shows, and a few other virtues by name.
using Merits = std::set<std::string_view>;

/// A step of a network with hidden layers is a page of work.
std::size_t rows_to_redraw(const Lesson& lesson, Ask ask) {
  const Model& model = lesson.models[examined_model(lesson)];
  const std::size_t rows = rows_by_hand(lesson);
  if (!model.has_weights()) return 1;
  // Two more than it takes to show that no weights will do, so that those must be found.
  if (ask == Ask::design) return lesson.inputs.size() + 4;
  const bool is_large = model.is_smooth && (model.shape.layers() > 1 || model.shape.outputs() > 1);
  return is_large ? std::min<std::size_t>(rows, model.in_batches ? 2 : 1) : rows;
}

class RedrawnVariants final : public VariantMaker {
 public:
  RedrawnVariants(const Lesson& lesson, const Wishes& wishes)
      : VariantMaker(lesson, wishes, rows_to_redraw(lesson, wishes.question.ask)),
        is_design_(wishes.question.ask == Ask::design) {
    if (!wishes.epochs && (model_.is_smooth || !model_.has_weights() || is_design_))
      plan.epochs = 1;
    const bool names_its_rows =
        model_.kind->perceptron() != nullptr
            ? is_design_
            : model_.is_smooth && lesson.data.rows() > 1 && model_.shape.layers() > 1;
    if (names_its_rows && !wishes.is_own_lesson) take_plain_title();
    // At a small rate, a hidden unit's δ from the new weights could not be told from the right one.
    const Json* rate = lesson.document.find("models")->items[index_].find("rate");
    const Decimal telling_rate = Decimal::of_units(5, 1);
    if (model_.shape.layers() > 1 && !wishes.keeps_rate &&
        read_literal(rate->text).value < telling_rate)
      rate_ = telling_rate;
    if (is_design_)
      is_separable_ =
          !is_quick_to_prove(lesson.data) || std::holds_alternative<Separation>(prove(lesson.data));
    Random random(0);
    fingerprint = mix(lesson.data.checksum(), compact(draw(random, 0)));
    settle_plan();
  }

  std::optional<Drawn> make(std::uint32_t seed, std::size_t taken,
                            const IsWanted& is_wanted) const override {
    constexpr int tries = 300;
    Random random(seed);
    for (std::size_t breadth = taken < 60                                             ? 0
                               : taken < most_with_own_ending || model_.has_weights() ? 1
                                                                                      : 2;
         breadth < 4; ++breadth) {
      for (int i = 0; i < tries * (breadth == 3 ? 10 : 1); ++i) {
        Json variant = draw(random, breadth);
        const std::optional<Exercise> exercise = exercise_of(variant);
        if (!exercise || updates_in(*exercise) != plan.updates) continue;
        std::string ending = ending_of(*exercise, taken >= most_with_own_ending);
        if (!is_wanted(ending)) continue;
        const Merits merits = merits_of(*exercise);
        if (std::includes(merits.begin(), merits.end(), wanted_.begin(), wanted_.end()))
          return Drawn{std::move(variant), std::move(ending)};
      }
    }
    return std::nullopt;
  }

 private:
  /// Not every model can show every cause. All that a few of a sample have is asked of each
  /// variant.
  void settle_plan() {
    constexpr int pilot_draws = 150;
    constexpr int often_enough = 4;
    Random random(0);
    std::map<std::pair<std::int64_t, Merits>, int> counts;
    std::int64_t steps = 0;
    for (int i = 0; i < pilot_draws; ++i) {
      const std::optional<Exercise> exercise = exercise_of(draw(random, 0));
      if (!exercise) continue;
      const std::int64_t updates = updates_in(*exercise);
      if (updates == wishes_.updates.value_or(updates)) ++counts[{updates, merits_of(*exercise)}];
      steps = std::ssize(exercise->steps);
      plan.epochs = std::min(plan.epochs, exercise->steps.back().at.epoch);
    }
    const auto merit = [&](const auto& entry) {
      return std::tuple(std::min(entry.second, often_enough), entry.first.second.size(),
                        -std::abs(5 * entry.first.first - 2 * steps));
    };
    const auto best =
        std::max_element(counts.begin(), counts.end(),
                         [&](const auto& a, const auto& b) { return merit(a) < merit(b); });
    if (best == counts.end()) refuse_plan();
    std::tie(plan.updates, wanted_) = best->first;
  }

  /// Never 0, which would hide a factor. They are small for a curve, to keep it off its flat ends.
  Decimal draw_input(Random& random, std::size_t breadth) const {
    constexpr std::array whole_reaches = {3, 5, 9, 19};
    const bool is_curved =
        model_.is_smooth || (!model_.has_weights() && model_.method().needs_doubles());
    const bool in_tenths = is_curved || (!model_.has_weights() && breadth > 1);
    const int reach = is_curved   ? 15
                      : in_tenths ? 50
                                  : whole_reaches.at(breadth + (model_.has_weights() ? 0 : 1));
    const bool in_hundredths = in_tenths && breadth == 3;
    int units = 0;
    while (units == 0) units = whole_within(random, in_hundredths ? 10 * reach : reach);
    return Decimal::of_units(units, in_hundredths ? 2 : in_tenths ? 1 : 0).trimmed();
  }

  /// Of as many classes as there is room for.
  std::vector<std::vector<Decimal>> draw_targets(Random& random) const {
    const Dataset& data = lesson_.data;
    std::vector<std::vector<Decimal>> targets;
    for (std::size_t i = 0; i < rows_; ++i) {
      const std::size_t row =
          rows_ == data.rows() ? i : random.up_to(static_cast<std::uint32_t>(data.rows() - 1));
      std::vector<Decimal>& own = targets.emplace_back(
          data.targets.columns() > 0 ? data.targets.row(row) : std::vector<Decimal>());
      if (rows_ != data.rows() && rows_ >= data.class_count() && lesson_.has_classes())
        own = {data.target_for(i % data.class_count(), lesson_.labels)};
      if (rows_ == 1 && model_.picks_class)
        own = {data.target_for(random.up_to(static_cast<std::uint32_t>(data.class_count() - 1)),
                               lesson_.labels)};
      for (Decimal& target : own)
        target = data.labelled ? target : Decimal::of_units(1 + random.up_to(8), 1);
    }
    random.shuffle(targets);
    return targets;
  }

  Json draw(Random& random, std::size_t breadth) const {
    const std::vector<std::vector<Decimal>> targets = draw_targets(random);
    std::vector<std::vector<Decimal>> rows;
    while (rows.size() < rows_) {
      std::vector<Decimal> x(lesson_.plain_inputs().size());
      for (Decimal& input : x) input = draw_input(random, breadth);
      if (std::find(rows.begin(), rows.end(), x) == rows.end()) rows.push_back(std::move(x));
    }
    for (std::size_t row = 0; row < rows_; ++row)
      rows[row].insert(rows[row].end(), targets[row].begin(), targets[row].end());

    std::vector<Decimal> start = model_.start.all_exact();
    const bool is_at_zero =
        std::all_of(start.begin(), start.end(), [](const Decimal& value) { return value == 0; });
    if (model_.is_smooth && (model_.shape.layers() > 1 || !is_at_zero || !wishes_.is_own_lesson)) {
      for (const Change& change : model_.method().changes) {
        const int size = 1 + static_cast<int>(random.up_to(8));
        start[change.parameter] = Decimal::of_units(random.up_to(1) == 0 ? size : -size, 1);
      }
    }
    return document(rows, start, rate_);
  }

  /// Nothing where a formula has no value on these rows.
  std::optional<Exercise> exercise_of(const Json& variant) const {
    std::optional<Lesson> lesson;
    try {
      lesson = read_lesson({variant, "", {}});
    } catch (const Error&) {
      if (model_.has_weights() && !lesson_.features) throw;
      return std::nullopt;
    }
    return Exercise(std::move(*lesson), wishes_.question);
  }

  std::int64_t updates_in(const Exercise& exercise) const {
    const auto moves = [&](const Step& step) { return step.moved(exercise.examined()); };
    return is_design_ ? 0 : std::count_if(exercise.steps.begin(), exercise.steps.end(), moves);
  }

  /// The last weights or, where those are too few to tell variants apart, the rows.
  std::string ending_of(const Exercise& exercise, bool is_crowded) const {
    if (model_.weighs_rows || !model_.has_weights() || is_design_)
      return std::to_string(exercise.lesson.data.checksum());
    std::vector<Decimal> last;
    for (std::size_t box = exercise.first_parameter; box < exercise.boxes.size(); ++box)
      last.push_back(exercise.for_key(box, exercise.key.back()[box]));
    const std::string written = compact(Json::numbers(last));
    return std::to_string(mix(is_crowded ? exercise.lesson.data.checksum() : 0, written));
  }

  Merits merits_of(const Exercise& exercise) const {
    Merits merits;
    if (is_design_) {
      if (std::holds_alternative<Separation>(prove(exercise.lesson.data)) == is_separable_)
        merits.insert("like the lesson");
      return merits;
    }
    for (const Misconception* wrong : usual_forms(exercise.examined())) {
      if (wrong->is_planted && first_sign(exercise, *wrong, Habits(exercise, {wrong})))
        merits.insert(wrong->cause);
    }
    merits.insert({"no large number", "no corner"});
    if (!model_.has_weights()) add_merits_of_graph(exercise, merits);
    for (const StepValues& values : exercise.key) {
      for (std::size_t box = 0; box < values.size(); ++box) {
        if (abs(values[box]) >= 1000) merits.erase("no large number");
        // At 0, books differ on the slope of relu.
        if (exercise.is_long() && values[box] == 0 && is_weighing(exercise.boxes[box]))
          merits.erase("no corner");
      }
    }
    return merits;
  }

  /// Equal values hide which was used, and tie in max. A gradient may also be too faint to check.
  static void add_merits_of_graph(const Exercise& exercise, Merits& merits) {
    std::vector<Decimal> values = exercise.lesson.data.x.row(0);
    const std::size_t inputs = values.size();
    if (std::set(values.begin(), values.end()).size() == inputs) merits.insert("inputs differ");
    bool is_faint = false;
    for (std::size_t box = 0; box < exercise.boxes.size(); ++box) {
      const Decimal& value = exercise.key[0][box];
      if (exercise.boxes[box].skill == Skill::forward) values.push_back(value);
      is_faint |= value != 0 && abs(value) < Decimal::of_units(2, 2);
    }
    if (!is_faint) merits.insert("nothing faint");
    // max and relu hand a value on as it is, and do so equally often in every variant but those
    // with a tie.
    const std::size_t different = std::set(values.begin(), values.end()).size();
    constexpr std::array names = {"all differ", "all but one differ", "all but two differ",
                                  "all but three differ"};
    for (std::size_t alike = values.size() - different; alike < names.size(); ++alike)
      merits.insert(names.at(alike));
  }

  bool is_weighing(const Box& box) const {
    return box.skill == Skill::forward && (!model_.has_weights() || box.name.ends_with(".z"));
  }

  bool is_design_;
  bool is_separable_ = true;
  std::optional<Decimal> rate_;  // in place of the lesson's
  Merits wanted_;
};

}  // namespace

std::unique_ptr<VariantMaker> redrawn_variants(const Lesson& lesson, const Wishes& wishes) {
  return std::make_unique<RedrawnVariants>(lesson, wishes);
}

}  // namespace perceptrace
