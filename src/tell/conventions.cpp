#include "tell/conventions.hpp"

#include "message/text.hpp"

namespace perceptrace {
namespace {

using Lines = std::vector<Definitions::Line>;

/// Drops the three steps where the learner just before has the same.
void shorten_repeat(Lines& lines, const Lines& before, const Language& say) {
  constexpr std::ptrdiff_t shared = 4;
  const auto same = [](const auto& a, const auto& b) { return a.text == b.text; };
  if (lines.size() < shared || before.size() < shared ||
      !std::equal(lines.begin() + 1, lines.begin() + shared, before.begin() + 1, same)) {
    return;
  }
  lines.erase(lines.begin() + 1, lines.begin() + shared);
  lines[0].text = say("term.sentences", lines[0].text, say("story.same_steps"));
}

std::string schedule(const Voice& voice) {
  const Lesson& lesson = voice.lesson;
  const Language& say = voice.say;
  std::string list;
  append_list(
      list, lesson.first_order.size(), say("term.list_comma"),
      [&](std::size_t i) { list += shown(lesson.data.number_of(lesson.first_order[i])); }, 40);
  const std::string order = lesson.order == Order::listed
                                ? say("story.order_listed", list)
                                : say(lesson.order == Order::given     ? "story.order_given"
                                      : lesson.order == Order::shuffle ? "story.order_shuffle"
                                                                       : "story.order_reshuffle",
                                      lesson.seed);
  StopRule fullest = lesson.models[0].kind->stop_rule(lesson);
  for (const Model& model : lesson.models) {
    if (const StopRule own = model.kind->stop_rule(lesson); own.fullness > fullest.fullness)
      fullest = own;
  }
  const auto picks = [](const Model& model) {
    return model.kind->perceptron() != nullptr && model.kind->perceptron()->pick != Pick::each;
  };
  const bool any_picks = std::any_of(lesson.models.begin(), lesson.models.end(), picks);
  return say("term.sentences",
             any_picks ? say("term.sentences", order, say("story.but_picks")) : order,
             say(fullest.key, lesson.epochs));
}

/// Keeps each model's first sentence, and the lines in which it differs from one that opens alike.
void keep_differences(Definitions& models) {
  const Definitions whole = models;
  const auto lacks = [](const Lines& lines, const Definitions::Line& line) {
    return std::none_of(lines.begin(), lines.end(),
                        [&](const auto& own) { return own.text == line.text; });
  };
  for (Definitions::Entry& entry : models.entries) {
    const auto is_usual = [&](const Definitions::Line& line) {
      return std::none_of(whole.entries.begin(), whole.entries.end(), [&](const auto& other) {
        return other.lines[0].text == entry.lines[0].text && lacks(other.lines, line);
      });
    };
    entry.lines.erase(std::remove_if(entry.lines.begin() + 1, entry.lines.end(), is_usual),
                      entry.lines.end());
  }
}

Definitions described(const Voice& voice, const View& view, bool in_full) {
  Definitions models;
  Lines before;
  for (std::size_t index = 0; index < voice.lesson.models.size(); ++index) {
    if (!view.shows(index)) continue;
    const Model& model = voice.lesson.models[index];
    const Lines lines = model.kind->describe(voice, model);
    models.entries.push_back({voice.model(index), lines});
    if (model.learns && in_full) shorten_repeat(models.entries.back().lines, before, voice.say);
    before = lines;
  }
  if (!in_full) keep_differences(models);
  return models;
}

std::string rounding(const Voice& voice) {
  const Lesson& lesson = voice.lesson;
  if (!voice.tells(Part::schedule)) return voice.say("story.rounded", lesson.shown_places);
  const auto goes_by_halfway = [](const Model& model) {
    return model.is_smooth && !model.picks_class;
  };
  std::string places = voice.say("story.rounding", lesson.shown_places);
  if (!lesson.data.labelled ||
      std::none_of(lesson.models.begin(), lesson.models.end(), goes_by_halfway))
    return places;
  return voice.say("term.sentences", places,
                   voice.say("story.halfway", Decimal::shortest(lesson.models[0].halfway()),
                             lesson.labels.rest));
}

}  // namespace

Document rules(const Voice& voice, const View& view) {
  Document document = {described(voice, view, true)};
  if (!voice.lesson.outputs.empty()) document.emplace_back(Paragraph{schedule(voice)});
  return document;
}

Document conventions(const Voice& voice, const View& view) {
  Document document = {described(voice, view, voice.tells(Part::rules))};
  if (!voice.lesson.outputs.empty() && voice.tells(Part::schedule))
    document.emplace_back(Paragraph{schedule(voice)});
  if (voice.lesson.any(&Model::is_smooth)) document.emplace_back(Paragraph{rounding(voice)});
  return document;
}

}  // namespace perceptrace
