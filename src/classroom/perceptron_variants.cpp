// A perceptron's variants all converge in their last epoch or all fail to, and each has a tie.
#include "classroom/drill.hpp"
#include "classroom/variants.hpp"
#include "exercise/foresight.hpp"
#include "lesson/read_lesson.hpp"
#include "number/random.hpp"

namespace perceptrace {
namespace {

/// How far a variant may stray from the lesson's rows, and from the smallest numbers.
enum class Freedom { order, stretch, shift, wide };

Decimal tenths(Random& random, int most) {
  return Decimal::of_units(whole_within(random, most), 1).trimmed();
}

/// At most two digits, and one place unless it is small.
Decimal easy(const Decimal& value) {
  return (abs(value) < Decimal::of_units(1, 1) ? value.significant(1)
                                               : value.rounded(1).significant(2))
      .trimmed();
}

class PerceptronVariants final : public VariantMaker {
 public:
  PerceptronVariants(const Lesson& lesson, const Wishes& wishes)
      : VariantMaker(lesson, wishes, rows_by_hand(lesson)),
        learner_(*model_.kind->perceptron()),
        has_bias_(learner_.rule.learn_bias || learner_.start.bias != 0) {
    const auto is_plain = [](const Model& model) {
      const Perceptron* own = model.kind->perceptron();
      if (own == nullptr) return !model.has_layers() && !model.learns;
      return !own->decay && own->keep == Keep::last && own->arithmetic == Arithmetic::exact;
    };
    if (!std::all_of(lesson.models.begin(), lesson.models.end(), is_plain) ||
        (wishes.needs_new_rows && !wishes.is_own_lesson))
      take_plain_title();
    take_fingerprint();
    settle_plan();
  }

  std::optional<Drawn> make(std::uint32_t seed, std::size_t taken,
                            const IsWanted& is_wanted) const override {
    const bool is_crowded = taken >= most_with_own_ending;
    const Freedom least = least_freedom_among(taken);
    Random random(seed);
    Drill drill{learner_};
    for (const auto& [freedom, tries] : {std::pair(Freedom::order, 1500),
                                         {Freedom::stretch, 3000},
                                         {Freedom::shift, 150'000},
                                         {Freedom::wide, 50'000}}) {
      for (int i = 0; i < tries && freedom >= least; ++i) {
        draw(random, std::max(freedom, least_freedom_), drill);
        const Drill::Tally seen = drill.tally(plan.epochs, plan.updates);
        if (seen.updates != plan.updates || !ends_as_planned(seen)) continue;
        std::string ending = compact(Json::numbers(seen.end.weights)) + seen.end.bias.str();
        for (std::size_t row = 0; is_crowded && wishes_.needs_new_rows && row < rows_; ++row)
          ending += compact(Json::numbers(drill.rows[row]));
        if (is_wanted(ending) && shows_misconceptions(drill))
          return Drawn{document_of(drill), ending};
      }
    }
    return std::nullopt;
  }

 private:
  /// In a large class, the narrower choices have nearly all been made.
  Freedom least_freedom_among(std::size_t taken) const {
    if (!wishes_.needs_new_rows)
      return taken < most_with_own_ending ? Freedom::order : Freedom::wide;
    constexpr std::size_t small_class = 60;
    return taken < small_class                                        ? Freedom::order
           : taken < 2 * small_class || taken >= most_with_own_ending ? Freedom::stretch
                                                                      : Freedom::shift;
  }

  void take_fingerprint() {
    const Rule& rule = learner_.rule;
    fingerprint = mix(lesson_.data.checksum(), joined(lesson_.inputs, "\n"));
    for (const int choice : {static_cast<int>(model_.wording), static_cast<int>(rule.at_zero),
                             static_cast<int>(rule.update), static_cast<int>(rule.learn_bias),
                             static_cast<int>(learner_.batch)})
      fingerprint = mix(fingerprint, static_cast<std::uint64_t>(choice));
    if (wishes_.keeps_rate) fingerprint = mix(fingerprint, "rate " + learner_.rate.str());
    if (wishes_.keeps_bias) fingerprint = mix(fingerprint, "bias " + learner_.start.bias.str());
    if (wishes_.keeps_weights)
      fingerprint = mix(fingerprint, compact(Json::numbers(learner_.start.weights)));
    if (wishes_.needs_new_rows) fingerprint = mix(fingerprint, "new rows");
  }

  bool ends_as_planned(const Drill::Tally& tally) const {
    return tally.has_tie && tally.first_clean_epoch == (converges_ ? plan.epochs : 0);
  }

  /// Draws a sample, to see which counts of updates this lesson gives often enough to fill a class.
  void settle_plan() {
    const bool stays_inseparable = wishes_.needs_new_rows && is_quick_to_prove(lesson_.data) &&
                                   rows_ == lesson_.data.rows() &&
                                   std::holds_alternative<Contradiction>(prove(lesson_.data));
    for (const bool converges : {!stays_inseparable, false}) {
      converges_ = converges;
      for (const Freedom freedom : {Freedom::order, Freedom::stretch, Freedom::shift}) {
        const std::optional<std::int64_t> updates = usual_updates(freedom);
        if (!updates) continue;
        plan.updates = *updates;
        least_freedom_ = freedom;
        return;
      }
    }
    refuse_plan();
  }

  /// Of the counts that come often, the one nearest to a third of the steps.
  std::optional<std::int64_t> usual_updates(Freedom freedom) const {
    constexpr int pilot_draws = 6000;
    constexpr int plenty = 20;
    Random random(0);
    Drill drill{learner_};
    std::map<std::int64_t, int> counts;
    for (int i = 0; i < pilot_draws; ++i) {
      draw(random, freedom, drill);
      const Drill::Tally seen = drill.tally(plan.epochs);
      if (!ends_as_planned(seen) || seen.updates != wishes_.updates.value_or(seen.updates))
        continue;
      if (counts[seen.updates] < plenty && shows_misconceptions(drill)) ++counts[seen.updates];
    }
    const std::int64_t steps = plan.epochs * static_cast<std::int64_t>(rows_);
    const auto merit = [&](const auto& entry) {
      return std::pair(entry.second, -std::abs(3 * entry.first - steps));
    };
    const auto best =
        std::max_element(counts.begin(), counts.end(),
                         [&](const auto& a, const auto& b) { return merit(a) < merit(b); });
    if (best == counts.end() || best->second < (converges_ ? 5 : 1)) return std::nullopt;
    return best->first;
  }

  /// Stored sets can be added to only while the draws come in this order.
  void draw(Random& random, Freedom freedom, Drill& drill) const {
    Perceptron& own = drill.learner;
    const int reach = freedom == Freedom::order ? 9 : freedom == Freedom::wide ? 20 : 15;
    const auto starting = [&] {
      return wishes_.wants_whole_numbers ? whole_within(random, reach / 3) : tenths(random, reach);
    };
    own.rate = Decimal::of_units(1 + random.up_to(4), 1);
    for (Decimal& weight : own.start.weights) weight = starting();
    if (has_bias_) own.start.bias = starting();
    if (wishes_.keeps_rate) own.rate = learner_.rate;
    if (wishes_.keeps_weights) own.start.weights = learner_.start.weights;
    if (wishes_.keeps_bias) own.start.bias = learner_.start.bias;

    drill.rows.resize(rows_, own.start.weights);
    drill.targets.resize(rows_);
    wishes_.needs_new_rows ? draw_new_rows(random, freedom, drill)
                           : draw_own_rows(random, freedom, drill);
    // Large numbers and decimals hardly ever tie by chance.
    const Matrix& x = lesson_.data.x;
    const bool seldom_ties = freedom == Freedom::wide ||
                             (!wishes_.needs_new_rows && (x.places() > 0 || x.largest_units() > 9));
    if (has_bias_ && !wishes_.keeps_bias && seldom_ties && random.up_to(1) == 0)
      own.start.bias = -dot(own.start.weights, drill.rows[random.up_to(1) % rows_]).trimmed();
  }

  /// Of both classes, where they are a sample.
  std::vector<std::size_t> chosen_rows(Random& random) const {
    const Dataset& data = lesson_.data;
    std::vector<std::size_t> chosen;
    chosen.reserve(rows_);
    for (int tries = 0; chosen.size() < rows_; ++tries) {
      const std::size_t row = random.up_to(static_cast<std::uint32_t>(data.rows() - 1));
      const auto is_alike = [&](std::size_t other) {
        return data.classes[other] == data.classes[row];
      };
      const bool lacks_a_class = chosen.size() + 1 == rows_ && rows_ < data.rows() &&
                                 tries < 1000 &&
                                 std::all_of(chosen.begin(), chosen.end(), is_alike);
      if (!lacks_a_class && std::find(chosen.begin(), chosen.end(), row) == chosen.end())
        chosen.push_back(row);
    }
    return chosen;
  }

  /// Stretching or shifting an input moves every row alike, so the rows can be separated as before.
  void draw_own_rows(Random& random, Freedom freedom, Drill& drill) const {
    const Matrix& x = lesson_.data.x;
    std::vector<std::pair<int, int>> moves(x.columns(), {1, 0});
    for (auto& [stretch, shift] : moves) {
      if (freedom >= Freedom::stretch) stretch += static_cast<int>(random.up_to(2));
      if (freedom >= Freedom::shift && has_bias_) shift = whole_within(random, 2);
    }
    const bool is_long = x.places() > 0 || x.largest_units() > 99;
    const std::vector<std::size_t> chosen = chosen_rows(random);
    for (std::size_t row = 0; row < rows_; ++row) {
      for (std::size_t i = 0; i < moves.size(); ++i)
        drill.rows[row][i] =
            (is_long ? easy(x.at(chosen[row], i)) : x.at(chosen[row], i)) * moves[i].first +
            moves[i].second;
      drill.targets[row] = lesson_.data.classes[chosen[row]];
    }
  }

  void draw_new_rows(Random& random, Freedom freedom, Drill& drill) const {
    constexpr std::array reaches = {4, 6, 9, 19};
    const std::vector<std::size_t> chosen = chosen_rows(random);
    for (auto row = drill.rows.begin(); row != drill.rows.end(); ++row) {
      do {
        for (Decimal& cell : *row)
          cell = whole_within(random, reaches.at(static_cast<std::size_t>(freedom)));
      } while (dot(*row, *row) == 0 || std::find(drill.rows.begin(), row, *row) != row);
    }
    for (std::size_t row = 0; row < rows_; ++row)
      drill.targets[row] = lesson_.data.classes[chosen[row]];
  }

  Json document_of(const Drill& drill) const {
    std::vector<std::vector<Decimal>> rows = drill.rows;
    for (std::size_t row = 0; row < rows_; ++row) rows[row].emplace_back(drill.targets[row]);
    return document(rows, parameters_of(drill.learner.start).all_exact(), drill.learner.rate);
  }

  /// Whether the usual form of each misconception gives a table that differs from the key.
  bool shows_misconceptions(const Drill& drill) const {
    const Exercise exercise(read_lesson({document_of(drill), "", {}}));
    const std::vector<const Misconception*> forms = usual_forms(exercise.examined());
    return std::all_of(forms.begin(), forms.end(), [&](const Misconception* wrong) {
      const bool cannot_show = (wrong->resets && plan.epochs == 1) || (wrong->defers && rows_ == 1);
      if (!wrong->is_planted || cannot_show) return true;
      // A variant's method has none of its numbers in it, so one edit serves them all.
      const Habits& habits =
          habits_.try_emplace(wrong->cause, exercise, std::vector{wrong}).first->second;
      return first_sign(exercise, *wrong, habits).has_value();
    });
  }

  Perceptron learner_;
  bool has_bias_;
  bool converges_ = true;  // in the last epoch, and not before
  Freedom least_freedom_ = Freedom::order;
  mutable std::map<std::string_view, Habits> habits_;  // by cause
};

}  // namespace

std::unique_ptr<VariantMaker> perceptron_variants(const Lesson& lesson, const Wishes& wishes) {
  return std::make_unique<PerceptronVariants>(lesson, wishes);
}

}  // namespace perceptrace
