#include "classroom/variants.hpp"

#include <set>

#include "classroom/replay.hpp"
#include "lesson/read_lesson.hpp"
#include "message/language.hpp"
#include "number/random.hpp"

namespace perceptrace {
namespace {

constexpr std::size_t most_rows = 6;
constexpr std::size_t sampled_rows = 4;
constexpr std::size_t most_inputs = 6;
constexpr std::int64_t usual_steps = 12;
constexpr std::int64_t most_steps = 200;
constexpr int pilot_draws = 6000;

Decimal tenths(Random& random, int most) {
  return Decimal::of_units(
             static_cast<int>(random.up_to(static_cast<std::uint32_t>(2 * most))) - most, 1)
      .trimmed();
}

/// At most two digits, and one place unless it is small.
Decimal easy(const Decimal& value) {
  return (abs(value) < Decimal::of_units(1, 1) ? value.significant(1)
                                               : value.rounded(1).significant(2))
      .trimmed();
}

std::string ending_of(const Line& line) {
  return compact(Json::numbers(line.weights)) + line.bias.str();
}

Prose title_of_variants(const Lesson& lesson) {
  const auto is_plain = [](const Model& model) {
    const auto* learner = model.kind->perceptron();
    if (learner == nullptr) return !model.has_layers() && !model.learns;
    return !learner->decay && learner->keep == Keep::last &&
           learner->arithmetic == Arithmetic::exact;
  };
  if (std::all_of(lesson.models.begin(), lesson.models.end(), is_plain)) return lesson.title;
  Prose plain;
  for (const std::string& code : Language::codes())
    plain.versions[code] = Language(code)("worksheet.plain_title");
  return plain;
}

}  // namespace

VariantMaker::VariantMaker(const Lesson& lesson, const Wishes& wishes)
    : lesson_(lesson),
      wishes_(wishes),
      title_(title_of_variants(lesson)),
      model_(examined_perceptron(lesson)),
      learner_(*lesson.models[model_].kind->perceptron()),
      rows_(lesson.data.rows() > most_rows ? sampled_rows : lesson.data.rows()) {
  if (lesson.inputs.size() > most_inputs)
    throw Error(message("worksheet.too_wide", lesson.inputs.size(), most_inputs));
  learner_.decay.reset();
  learner_.arithmetic = Arithmetic::exact;
  const auto rows = static_cast<std::int64_t>(rows_);
  plan_.epochs = wishes.epochs.value_or((usual_steps + rows / 2) / rows);
  if (plan_.epochs * rows > most_steps)
    throw Error("--epochs", message("worksheet.too_long", most_steps / rows));
  const bool keeps_much = wishes.keeps_weights && (wishes.keeps_rate || wishes.keeps_bias);
  if (keeps_much) {
    settle_plan_for_variety();
  } else {
    settle_plan();
  }
}

std::string VariantMaker::fingerprint() const {
  const Rule& rule = learner_.rule;
  std::uint64_t fingerprint = mix(lesson_.data.checksum(), joined(lesson_.inputs, "\n"));
  for (const int choice : {static_cast<int>(lesson_.models[model_].wording),
                           static_cast<int>(rule.at_zero), static_cast<int>(rule.update),
                           static_cast<int>(rule.learn_bias), static_cast<int>(learner_.batch)}) {
    fingerprint = mix(fingerprint, static_cast<std::uint64_t>(choice));
  }
  if (wishes_.keeps_rate) fingerprint = mix(fingerprint, "rate " + learner_.rate.str());
  if (wishes_.keeps_bias) fingerprint = mix(fingerprint, "bias " + learner_.start.bias.str());
  if (wishes_.keeps_weights)
    fingerprint = mix(fingerprint, compact(Json::numbers(learner_.start.weights)));
  return std::to_string(fingerprint);
}

/// Draws a sample, to see which counts of updates this lesson gives often enough to fill a class.
void VariantMaker::settle_plan() {
  const std::int64_t steps = plan_.epochs * static_cast<std::int64_t>(rows_);
  for (const bool converges : {true, false}) {
    for (const Freedom freedom : {Freedom::order, Freedom::stretch, Freedom::shift}) {
      Random random(0);
      std::map<std::int64_t, int> counts;
      for (int i = 0; i < pilot_draws; ++i) {
        const Drill drill = draw(random, freedom);
        const Tally seen = tally(drill);
        if (!seen.has_tie || seen.first_clean_epoch != (converges ? plan_.epochs : 0) ||
            seen.updates != wishes_.updates.value_or(seen.updates))
          continue;
        constexpr int plenty = 40;
        if (counts[seen.updates] < plenty && shows_misconceptions(drill)) ++counts[seen.updates];
      }
      const auto merit = [&](const auto& entry) {
        return std::pair(std::min(entry.second, 20), -std::abs(3 * entry.first - steps));
      };
      const auto best =
          std::max_element(counts.begin(), counts.end(),
                           [&](const auto& a, const auto& b) { return merit(a) < merit(b); });
      if (best == counts.end() || best->second < (converges ? 5 : 1)) continue;
      plan_.updates = best->first;
      plan_.converges = converges;
      least_freedom_ = freedom;
      return;
    }
  }
  refuse_plan();
}

/// With the start given, only the rows can tell variants apart. The plan is then the one with the
/// most endings.
void VariantMaker::settle_plan_for_variety() {
  Random random(0);
  std::map<std::pair<std::int64_t, bool>, std::set<std::string>> endings;  // by updates and success
  for (int i = 0; i < pilot_draws; ++i) {
    const Drill drill = draw(random, Freedom::shift);
    const Tally seen = tally(drill);
    const bool converges = seen.first_clean_epoch == plan_.epochs;
    if (seen.has_tie && (converges || seen.first_clean_epoch == 0) &&
        seen.updates == wishes_.updates.value_or(seen.updates) && shows_misconceptions(drill))
      endings[{seen.updates, converges}].insert(ending_of(seen.end));
  }
  const auto richest = std::max_element(
      endings.begin(), endings.end(),
      [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
  if (richest == endings.end()) refuse_plan();
  std::tie(plan_.updates, plan_.converges) = richest->first;
  least_freedom_ = Freedom::shift;
}

void VariantMaker::refuse_plan() const {
  throw Error(wishes_.updates ? message("worksheet.no_such_updates", *wishes_.updates, plan_.epochs)
                              : message("worksheet.no_variant"));
}

Drill VariantMaker::draw(Random& random, Freedom freedom) const {
  const Dataset& data = lesson_.data;
  const std::size_t inputs = data.x.columns();
  Drill drill{learner_};
  drill.learner.rate = Decimal::of_units(1 + random.up_to(4), 1);
  const int reach = freedom == Freedom::order ? 9 : 15;
  for (Decimal& weight : drill.learner.start.weights) weight = tenths(random, reach);
  const bool has_bias = learner_.rule.learn_bias || learner_.start.bias != 0;
  if (has_bias) drill.learner.start.bias = tenths(random, reach);
  if (wishes_.keeps_rate) drill.learner.rate = learner_.rate;
  if (wishes_.keeps_weights) drill.learner.start.weights = learner_.start.weights;
  if (wishes_.keeps_bias) drill.learner.start.bias = learner_.start.bias;

  // Stretching or shifting an input moves every row alike, so the rows can be separated as before.
  std::vector<std::pair<int, int>> moves(inputs, {1, 0});
  for (auto& [stretch, shift] : moves) {
    if (freedom >= Freedom::stretch) stretch += static_cast<int>(random.up_to(2));
    if (freedom >= Freedom::shift && has_bias) shift = static_cast<int>(random.up_to(4)) - 2;
  }
  std::vector<std::size_t> chosen;
  for (int tries = 0; chosen.size() < rows_; ++tries) {
    const std::size_t row = random.up_to(static_cast<std::uint32_t>(data.rows() - 1));
    const bool lacks_a_class = chosen.size() + 1 == rows_ && rows_ < data.rows() && tries < 1000 &&
                               std::all_of(chosen.begin(), chosen.end(), [&](std::size_t other) {
                                 return data.classes[other] == data.classes[row];
                               });
    if (!lacks_a_class && std::find(chosen.begin(), chosen.end(), row) == chosen.end())
      chosen.push_back(row);
  }
  for (const std::size_t row : chosen) {
    std::vector<Decimal> x = data.x.row(row);
    for (std::size_t i = 0; i < inputs; ++i) {
      x[i] = (data.x.places() > 0 || data.x.largest_units() > 99 ? easy(x[i]) : x[i]) *
                 moves[i].first +
             moves[i].second;
    }
    drill.rows.push_back(std::move(x));
    drill.targets.push_back(data.classes[row]);
  }
  drill.visits.reserve(static_cast<std::size_t>(plan_.epochs) * rows_);
  for (std::int64_t epoch = 1; epoch <= plan_.epochs; ++epoch) {
    for (std::size_t row = 0; row < rows_; ++row) drill.visits.push_back({0, epoch, row});
  }
  // Rows of decimals hardly ever tie by chance.
  if (has_bias && !wishes_.keeps_bias && (data.x.places() > 0 || data.x.largest_units() > 9) &&
      random.up_to(1) == 0) {
    drill.learner.start.bias =
        -dot(drill.learner.start.weights, drill.rows[random.up_to(1) % rows_]).trimmed();
  }
  return drill;
}

VariantMaker::Tally VariantMaker::tally(const Drill& drill, std::int64_t most_updates) const {
  Pencil pencil(drill, lesson_.models[model_].method(), Arithmetic::exact);
  Tally tally;
  // After a clean epoch, every other is the same.
  for (std::int64_t epoch = 1; epoch <= plan_.epochs && tally.first_clean_epoch == 0; ++epoch) {
    const std::int64_t before = tally.updates;
    for (std::size_t row = 0; row < rows_; ++row) {
      pencil.work_step();
      tally.has_tie |= pencil.sign_of(z_cell) == 0;
      if (pencil.sign_of(error_cell) != 0) ++tally.updates;
      if (tally.updates > most_updates) return tally;
    }
    if (tally.updates == before) tally.first_clean_epoch = epoch;
  }
  tally.end = pencil.line();
  return tally;
}

bool VariantMaker::fits(const Tally& tally) const {
  return tally.has_tie && tally.updates == plan_.updates &&
         tally.first_clean_epoch == (plan_.converges ? plan_.epochs : 0);
}

/// Whether the usual form of each misconception gives a table that differs from the key.
bool VariantMaker::shows_misconceptions(const Drill& drill) const {
  const Model& model = lesson_.models[model_];
  Pencil pencil(drill, model.method(), Arithmetic::exact);
  std::vector<StepCells> key;
  while (key.size() < drill.visits.size()) {
    pencil.work_step();
    key.push_back(pencil.cells());
  }

  std::set<std::string_view> seen = {"float-rounding"};  // A student with a pencil cannot have it.
  if (plan_.epochs == 1) seen.insert("weights-reset");
  if (rows_ == 1) seen.insert("batch-update");
  for (const Misconception& wrong : model.misconceptions()) {
    if (!wrong.applies(drill.learner) || !seen.insert(wrong.cause).second) continue;
    Replay replay(drill, wrong, Arithmetic::exact);
    if (std::all_of(key.begin(), key.end(),
                    [&](const StepCells& cells) { return cells == replay.next(); }))
      return false;
  }
  return true;
}

std::optional<Drawn> VariantMaker::make(
    std::uint32_t seed, const std::function<bool(const std::string& ending)>& is_wanted) const {
  Random random(seed);
  for (const auto& [freedom, tries] :
       {std::pair(Freedom::order, 1500), {Freedom::stretch, 3000}, {Freedom::shift, 150'000}}) {
    for (int i = 0; i < tries; ++i) {
      const Drill drill = draw(random, std::max(freedom, least_freedom_));
      const Tally seen = tally(drill, plan_.updates);
      if (!fits(seen)) continue;
      const std::string ending = ending_of(seen.end);
      if (is_wanted(ending) && shows_misconceptions(drill)) return Drawn{document(drill), ending};
    }
  }
  return std::nullopt;
}

Json VariantMaker::document(const Drill& drill) const {
  const Json& source = lesson_.document;
  Json rows = Json::list();
  for (std::size_t row = 0; row < rows_; ++row) {
    std::vector<Decimal> cells = drill.rows[row];
    cells.emplace_back(drill.targets[row]);
    rows.items.push_back(Json::numbers(cells));
  }
  const Line& start = drill.learner.start;
  const Wording wording = lesson_.models[model_].wording;
  Json model = source.find("models")->items[model_];
  for (const std::string& key : dropped_keys()) model.erase(key);
  model.set("weights", Json::numbers(start.weights))
      .set(wording == Wording::bias ? "bias" : "threshold",
           Json::number(wording == Wording::bias ? start.bias : -start.bias))
      .set("rate", Json::number(drill.learner.rate));

  Json variant = Json::object();
  for (const char* key : {"format", "title", "inputs", "outputs", "names", "labels"}) {
    if (const Json* kept = source.find(key)) variant.set(key, *kept);
  }
  variant.set("inputs", Json::strings(lesson_.inputs));
  if (title_.versions != lesson_.title.versions) {
    variant.set("title", Json::object());
    for (const auto& [code, words] : title_.versions)
      variant.find("title")->set(code, Json::string(words));
  }
  return variant.set("data", Json::object().set("rows", rows))
      .set("models", Json::list({model}))
      .set("epochs", Json::number(plan_.epochs))
      .set("early_stop", Json::boolean(false));
}

}  // namespace perceptrace
