#include "classroom/variants.hpp"

#include "lesson/write_start.hpp"
#include "message/language.hpp"
#include "number/random.hpp"

namespace perceptrace {
namespace {

constexpr std::size_t most_inputs = 6;
constexpr std::size_t most_parameters = 60;
constexpr std::int64_t usual_steps = 12;
constexpr std::int64_t most_steps = 200;

}  // namespace

std::size_t rows_by_hand(const Lesson& lesson) {
  constexpr std::size_t most_rows = 6;
  constexpr std::size_t sampled_rows = 4;
  const Dataset& data = lesson.data;
  return data.rows() <= most_rows ? data.rows()
                                  : std::max(sampled_rows, std::min(data.class_count(), most_rows));
}

int whole_within(Random& random, int most) {
  return static_cast<int>(random.up_to(static_cast<std::uint32_t>(2 * most))) - most;
}

VariantMaker::VariantMaker(const Lesson& lesson, const Wishes& wishes, std::size_t rows)
    : title(lesson.title),
      lesson_(lesson),
      wishes_(wishes),
      index_(examined_model(lesson)),
      model_(lesson.models[index_]),
      rows_(rows) {
  if (model_.has_weights() && lesson.inputs.size() > most_inputs)
    throw Error(message("worksheet.too_wide", lesson.inputs.size(), most_inputs));
  if (!model_.weighs_rows && model_.start.size() > most_parameters)
    throw Error(message("worksheet.too_large", model_.start.size(), most_parameters));
  const auto steps_an_epoch = static_cast<std::int64_t>(rows);
  plan.epochs = wishes.epochs.value_or((usual_steps + steps_an_epoch / 2) / steps_an_epoch);
  if (plan.epochs * steps_an_epoch > most_steps)
    throw Error("--epochs", message("worksheet.too_long", most_steps / steps_an_epoch));
}

void VariantMaker::take_plain_title() {
  title = {};
  const char* key = model_.is_smooth ? "worksheet.network_title" : "worksheet.plain_title";
  for (const std::string& code : Language::codes()) title.versions[code] = Language(code)(key);
}

void VariantMaker::refuse_plan() const {
  throw Error(wishes_.updates ? message("worksheet.no_such_updates", *wishes_.updates, plan.epochs)
                              : message("worksheet.no_variant"));
}

Json VariantMaker::document(const std::vector<std::vector<Decimal>>& rows,
                            const std::vector<Decimal>& start,
                            const std::optional<Decimal>& rate) const {
  const Json& source = lesson_.document;
  Json model = source.find("models")->items[index_];
  for (const std::string& key : dropped_keys()) model.erase(key);
  write_start(model, model_, start);
  if (rate) model.set("rate", Json::number(*rate));

  Json variant = Json::object();
  for (const char* key : {"format", "title", "inputs", "outputs", "names", "labels", "features"}) {
    if (const Json* kept = source.find(key)) variant.set(key, *kept);
  }
  variant.set("inputs", Json::strings(lesson_.plain_inputs()));
  if (model_.picks_class && !lesson_.data.class_names.empty())
    variant.set("classes", Json::strings(lesson_.data.class_names));
  if (title.versions != lesson_.title.versions) {
    variant.set("title", Json::object());
    for (const auto& [code, words] : title.versions)
      variant.find("title")->set(code, Json::string(words));
  }
  Json written = Json::list();
  for (const std::vector<Decimal>& row : rows) written.items.push_back(Json::numbers(row));
  variant.set("data", Json::object().set("rows", std::move(written)))
      .set("models", Json::list({model}))
      .set("epochs", Json::number(plan.epochs))
      .set("early_stop", Json::boolean(false));
  return variant;
}

std::unique_ptr<VariantMaker> variant_maker(const Lesson& lesson, const Wishes& wishes) {
  const Perceptron* learner = lesson.models[examined_model(lesson)].kind->perceptron();
  const bool is_plain = learner != nullptr && !learner->margin && learner->pick == Pick::each &&
                        learner->rule.at_zero != AtZero::undecided && !lesson.features &&
                        wishes.question.ask != Ask::design;
  return is_plain ? perceptron_variants(lesson, wishes) : redrawn_variants(lesson, wishes);
}

}  // namespace perceptrace
