#include "web/panel.hpp"

#include "lesson/keys.hpp"
#include "message/text.hpp"
#include "web/controls.hpp"
#include "web/edits.hpp"
#include "working/functions.hpp"

namespace perceptrace {
namespace {

std::string separability(const Voice& voice) {
  const Dataset& data = voice.lesson.data;
  if (!is_quick_to_prove(data)) return "";
  const Proof proof = prove(data);
  if (std::holds_alternative<Separation>(proof)) return voice.say("play.separable");
  Cells rows;
  for (const auto& entry : std::get<Contradiction>(proof).rows)
    rows.push_back(shown(data.number_of(entry.row)));
  return voice.say("play.not_separable", listed(rows));
}

class PanelMaker {
 public:
  explicit PanelMaker(const Voice& voice) : voice_(voice), say_(voice.say), lesson_(voice.lesson) {}

  Panel make(const std::vector<Result>& results) {
    if (lesson_.outputs.empty()) return calculator();

    panel_.markup = drawer("learning", say_("play.learning"), learning(), true);
    if (!lesson_.data.has_many_classes())
      panel_.markup += drawer("points", say_("play.points"),
                              text("verdict", separability(voice_)) + points(), true);
    panel_.markup += tuning(results);
    panel_.markup += drawer("conventions", say_("play.conventions"), conventions());
    return std::move(panel_);
  }

 private:
  /// The first model that has these traits.
  std::optional<std::size_t> first(bool learns, bool is_line) const {
    for (std::size_t index = 0; index < lesson_.models.size(); ++index) {
      const Model& model = lesson_.models[index];
      if (model.learns == learns && model.is_line() == is_line) return index;
    }
    return std::nullopt;
  }
  std::optional<std::size_t> fixed_neuron() const { return first(false, true); }
  std::optional<std::size_t> learning_neuron() const { return first(true, true); }
  std::optional<std::size_t> learner() const {
    return learning_neuron() ? learning_neuron() : first(true, false);
  }

  const Json& entry(std::size_t model) const {
    return lesson_.document.find("models")->items[model];
  }
  std::string written(std::size_t model, const std::string& key) const {
    return entry(model).find(key)->text;
  }
  std::string key_of(std::size_t model, const std::string& key) const {
    return lesson_.models[model].name + "." + key;
  }

  /// The attributes of a control that changes the lesson's `key`.
  std::string control(const std::string& id, const std::string& key, const char* property,
                      Json value) {
    panel_.values.set(id, Json::object().set(property, std::move(value)));
    return " id='" + id + "' data-key='" + escape_markup(key) + "'";
  }
  std::string text(const std::string& id, const std::string& words) {
    panel_.values.set(id, Json::object().set("textContent", Json::string(words)));
    return "<p id='" + id + "' role='status'></p>";
  }
  std::string field(const std::string& label, const std::string& id, const std::string& key,
                    const std::string& value, const std::string& hint = "") {
    return labelled(label, "<input spellcheck='false' placeholder='" + escape_markup(hint) + "'" +
                               control(id, key, "value", Json::string(value)) + ">");
  }
  std::string menu(const std::string& id, const std::string& key, const std::string& value,
                   const Words& choices, bool translated = true) {
    std::string options;
    for (const std::string& choice : choices)
      options += option(choice, translated ? say_("choice." + choice) : choice);
    return labelled(say_("play." + id), "<select" + control(id, key, "value", Json::string(value)) +
                                            ">" + options + "</select>");
  }
  std::string toggle(const std::string& id, const std::string& value) {
    return labelled(say_("play." + id),
                    "<input type='checkbox'" +
                        control(id, id, "checked", Json::boolean(value == "true")) + ">");
  }

  /// A menu or a switch for each key of this model that asks for one there. Conventions are set for
  /// every learner at once, so each comes only once.
  std::string controls_of(std::size_t model, Key::Drawer drawer) {
    const bool is_convention = drawer == Key::Drawer::conventions;
    std::string markup;
    for (const Key& key : kind_of_entry(entry(model))->keys) {
      if (key.drawer != drawer || panel_.values.find(key.name) != nullptr) continue;
      const std::string value = written(model, key.name);
      markup += key.choices.empty()
                    ? toggle(key.name, value)
                    : menu(key.name, is_convention ? key.name : key_of(model, key.name), value,
                           key.choices, is_convention);
    }
    return markup;
  }

  std::string learning() {
    const auto neuron = learning_neuron();
    const auto network = edited_network(lesson_);
    const bool two_rates = network && learner() != network;
    std::string markup;
    if (const auto model = learner()) {
      markup += field(say_("play.rate"), "rate", two_rates ? key_of(*model, "rate") : "rate",
                      written(*model, "rate"));
    }
    if (neuron) {
      const Model& model = lesson_.models[*neuron];
      const Line start = line_of(model.start);
      Cells weights;
      for (const Decimal& weight : start.weights) weights.push_back(weight.str());
      markup +=
          field(say_("play.weights"), "weights", key_of(*neuron, "weights"), joined(weights, ", "));
      markup +=
          field(say_(model.wording == Wording::bias ? "play.bias" : "play.threshold"), "offset",
                key_of(*neuron, model.wording == Wording::bias ? "bias" : "threshold"),
                offset(start, model.wording).str());
    }
    Cells sizes;
    for (std::size_t layer = 0; network && layer + 1 < lesson_.models[*network].units.size();
         ++layer) {
      sizes.push_back(shown(lesson_.models[*network].units[layer].size()));
    }
    markup += field(say_("play.hidden"), "hidden", "hidden", joined(sizes, ", "),
                    say_("play.hidden_hint"));
    if (!sizes.empty()) {
      const Json& hidden = entry(*network).find("layers")->items[0];
      markup += menu("activation", "activation", hidden.find("activation")->text,
                     {activation_names().begin(), activation_names().end() - 1}, false);
    }
    if (two_rates) {
      markup += field(say_("play.network_rate"), "network-rate", key_of(*network, "rate"),
                      written(*network, "rate"));
    }
    if (network) markup += controls_of(*network, Key::Drawer::learning);
    markup += field(say_("play.epochs"), "epochs", "epochs", shown(lesson_.epochs));
    markup += field(say_("play.seed"), "seed", "seed", shown(lesson_.seed));
    markup += menu("detail", "detail", lesson_.document.find("detail")->text,
                   {"steps", "mistakes", "epochs", "summary"});
    const auto can_start_anywhere = [](const Model& model) {
      return model.learns && !model.weighs_rows;
    };
    return markup + (std::any_of(lesson_.models.begin(), lesson_.models.end(), can_start_anywhere)
                         ? button("id='randomise'", say_("play.randomise"))
                         : "");
  }

  /// Where the rows have no targets: just each model's formula.
  Panel calculator() {
    std::string markup;
    for (std::size_t model = 0; model < lesson_.models.size(); ++model) {
      markup += field(say_("play.formula"), "formula-" + shown(model + 1), key_of(model, "formula"),
                      written(model, "formula"));
    }
    panel_.markup = drawer("learning", say_("name.graph"), markup, true);
    return std::move(panel_);
  }

  std::string points() const {
    if (!has_editable_points(lesson_)) return "";
    std::string tools;
    for (const std::string tool : {"add_firing", "add_resting", "flip", "delete"}) {
      tools += "<label><input type='radio' name='tool' value='" + tool +
               (tools.empty() ? "' checked> " : "'> ") + escape_markup(say_("play." + tool)) +
               "</label>";
    }
    return "<p class='hint'>" + escape_markup(say_("play.points_hint")) + "</p><div class='row'>" +
           tools + "</div>";
  }

  std::string slider(const std::string& label, const std::string& id, const std::string& key,
                     const Decimal& value, const Decimal& reach) {
    std::string markup =
        "<input type='range'" + control(id, key, "min", Json::number(-reach)) + ">";
    panel_.values.find(id)
        ->set("max", Json::number(reach))
        .set("step", Json::number(Decimal::power_of_ten(
                         std::min(reach.magnitude() - 1, -value.trimmed().places()))))
        .set("value", Json::string(value.str()));
    panel_.values.set(id + "-value", Json::object().set("textContent", Json::string(shown(value))));
    return labelled(label, markup + "<output id='" + id + "-value'></output>");
  }

  std::string tuning(const std::vector<Result>& results) {
    const auto fixed = fixed_neuron();
    if (!fixed || lesson_.inputs.size() > Voice::many) return "";
    const Model& model = lesson_.models[*fixed];
    const Line line = line_of(model.start);
    Decimal largest = std::max(abs(line.bias), Decimal(1));
    for (const Decimal& weight : line.weights) largest = std::max(largest, abs(weight));
    const Decimal reach = (largest * 2).significant(1);
    std::string markup;
    for (std::size_t i = 0; i < line.weights.size(); ++i) {
      markup += slider(voice_.inputs()[i], "tune-" + shown(i + 1), key_of(*fixed, "weights"),
                       line.weights[i], reach);
    }
    markup += slider(voice_.offset_name(model.wording), "tune-offset",
                     key_of(*fixed, model.wording == Wording::bias ? "bias" : "threshold"),
                     offset(line, model.wording), reach);
    return drawer("tuning", say_("play.tune", voice_.model(*fixed)),
                  markup + text("contest", contest(*fixed, results)), true);
  }

  std::string contest(std::size_t fixed, const std::vector<Result>& results) const {
    const std::size_t rows = lesson_.data.rows();
    Cells scores;
    std::size_t ours = 0;
    std::optional<std::size_t> theirs;
    std::string leader;
    for (const Result& result : results) {
      const std::size_t right = rows - result.wrong_rows.size();
      scores.push_back(say_("play.score", voice_.model(result.model), right, rows));
      if (result.model == fixed) ours = right;
      if (!lesson_.models[result.model].learns || right <= theirs) continue;
      theirs = right;
      leader = voice_.model(result.model);
    }
    if (theirs)
      scores.push_back(say_(ours > *theirs    ? "play.ahead"
                            : ours == *theirs ? "play.level"
                                              : "play.behind",
                            leader));
    return joined(scores, "\n");
  }

  std::string conventions() {
    std::string markup;
    if (const auto model = learner()) markup += controls_of(*model, Key::Drawer::conventions);
    for (std::size_t model = 0; model < lesson_.models.size(); ++model) {
      if (lesson_.models[model].learns) markup += controls_of(model, Key::Drawer::conventions);
    }
    markup += menu("labels", "labels", lesson_.labels.rest == 0 ? "0, 1" : "-1, 1",
                   {"0, 1", "-1, 1"}, false);
    if (lesson_.order != Order::listed) {
      markup += menu("order", "order", lesson_.document.find("order")->text,
                     {"given", "shuffle", "reshuffle"});
    }
    return markup;
  }

  const Voice& voice_;
  const Language& say_;
  const Lesson& lesson_;
  Panel panel_;
};

}  // namespace

Panel lesson_panel(const Voice& voice, const std::vector<Result>& results) {
  return PanelMaker(voice).make(results);
}

}  // namespace perceptrace
