#include "trace/json_writer.hpp"

#include "lesson/read_lesson.hpp"
#include "trace/data_json.hpp"
#include "trace/json_line.hpp"
#include "trace/stencil.hpp"

namespace perceptrace {
namespace {

class JsonWriter final : public Sink {
 public:
  JsonWriter(const Lesson& lesson, Output output)
      : lesson_(lesson),
        output_(std::move(output)),
        line_(output_.text()),
        stencils_(lesson.models.size()) {
    for (const Model& model : lesson.models) names_.push_back(json_string(model.name));
    line_.raw("{\"format\":").value(current_format);
    line_.raw(",\n\"lesson\":").raw(compact(lesson.document));
    line_.raw(",\n\"data\":").raw(compact(data_json(lesson))).raw(",\n\"events\":[");
  }

  void step(const Step& step) override {
    open("step").key("model").raw(names_[step.at.model]);
    line_.field("epoch", step.at.epoch).field("row", step.at.row + 1);
    const Model& model = lesson_.models[step.at.model];
    Stencil& stencil = stencils_[step.at.model].step;
    if (stencil.gaps.empty()) stencil = stencil_of(model.method().entries);
    fill(stencil, step.working.values, model);
    if (model.learns) write_updates(step.moved(model) ? &step.working : nullptr, step.at.model);
    if (!model.is_smooth && (model.is_rounded || !step.working.rounded.empty()))
      line_.raw(R"(,"inexact":true)");
    if (step.pocketed) line_.field("pocketed", *step.pocketed);
    close();
  }

  void epoch(const EpochEnd& end) override {
    const Model& model = lesson_.models[end.model];
    open("epoch").key("model").raw(names_[end.model]).field("epoch", end.epoch);
    if (lesson_.data.labelled) line_.field("mistakes", end.mistakes).field("wrong", end.wrong);
    if (end.loss) line_.field("loss", *end.loss);
    if (end.trial) write(*end.trial, lesson_);
    if (end.since != end.epoch && lesson_.data.labelled)
      line_.field("since", end.since).field("mistakes_since", end.mistakes_since);
    write(end.parameters, model);
    if (end.rate) line_.field("rate", *end.rate);
    if (model.in_batches) write_updates(end.batch ? &*end.batch : nullptr, end.model);
    if (end.pocketed) line_.field("pocketed", *end.pocketed);
    close();
  }

  bool takes_every_batch() const override { return true; }

  void finish(const Outcome& outcome) override {
    for (const Comparison& comparison : outcome.comparisons) {
      for (const Result& result : comparison.results) {
        open("comparison").key("name").raw(json_string(comparison.variant->name));
        write(result, comparison.variant->lesson);
        if (comparison.proof) write(*comparison.proof, comparison.variant->lesson);
        close();
      }
    }
    for (const Result& result : outcome.results) {
      open("result");
      write(result, lesson_);
      if (lesson_.prove) write(*outcome.proof, lesson_);
      close();
    }
    line_.flush("\n]}\n");
    output_.flush();
  }

 private:
  /// Each is cut when it is first needed.
  struct Stencils {
    Stencil step;
    Stencil changes;
  };

  JsonLine& open(std::string_view event) {
    line_.raw(std::exchange(first_, false) ? "\n{\"event\":\"" : ",\n{\"event\":\"");
    return line_.raw(event).raw("\"");
  }
  void close() {
    line_.raw("}");
    output_.spill();
  }

  [[gnu::always_inline]] void write(const Numbers& numbers, std::size_t at, const Model& model) {
    if (numbers.is_exact()) {
      line_.value(numbers.decimals()[at]);
    } else if (model.is_rounded) {
      line_.value(numbers.real(at));
    } else {
      line_.value(numbers.exact(at));
    }
  }

  void fill(const Stencil& stencil, const Numbers& values, const Model& model) {
    for (const Stencil::Gap& gap : stencil.gaps) {
      if (gap.is_flag && values.sign(gap.slot) == 0) continue;
      line_.raw(gap.before);
      if (!gap.is_flag) write(values, gap.slot, model);
    }
    line_.raw(stencil.end);
  }

  /// With no working, nothing changed.
  void write_updates(const Working* working, std::size_t index) {
    if (working == nullptr) {
      line_.raw(R"(,"updates":[])");
      return;
    }
    const Model& model = lesson_.models[index];
    Stencil& stencil = stencils_[index].changes;
    if (stencil.gaps.empty()) stencil = stencil_of_changes(model);
    fill(stencil, working->values, model);
  }

  void write_weights(const Parameters& parameters, const Model& model, std::size_t layer,
                     std::size_t unit) {
    const std::size_t first = model.shape.first_of(layer, unit);
    line_.list(model.shape.inputs_to(layer),
               [&](std::size_t i) { write(parameters, first + i, model); });
  }

  /// A trace gives a single neuron's bias even where its lesson speaks of a threshold.
  void write_neuron(const Parameters& parameters, const Model& model, bool is_last) {
    line_.raw(is_last ? R"(,"last_weights":)" : R"(,"weights":)");
    write_weights(parameters, model, 0, 0);
    line_.raw(is_last ? R"(,"last_bias":)" : R"(,"bias":)");
    write(parameters, parameters.size() - 1, model);
  }

  enum class Whose { epoch, result, last };

  void write(const Parameters& parameters, const Model& model, Whose whose = Whose::epoch) {
    if (const auto own = model.kind->stored(model, parameters, whose == Whose::result)) {
      for (const Json& member : own->items)
        line_.key((whose == Whose::last ? "last_" : "") + member.key).raw(compact(member));
      return;
    }
    if (!model.has_layers()) return write_neuron(parameters, model, whose == Whose::last);
    const bool threshold = model.wording == Wording::threshold;
    line_.key("layers").list(model.shape.layers(), [&](std::size_t layer) {
      const std::size_t units = model.shape.units_in(layer);
      line_.raw("{\"weights\":").list(units, [&](std::size_t unit) {
        write_weights(parameters, model, layer, unit);
      });
      line_.key(threshold ? "thresholds" : "biases").list(units, [&](std::size_t unit) {
        const std::size_t bias = model.shape.bias_of(layer, unit);
        if (threshold) {
          line_.value(-parameters.exact(bias));
        } else {
          write(parameters, bias, model);
        }
      });
      line_.raw("}");
    });
  }

  void write(const Trial& trial, const Lesson& lesson) {
    if (lesson.data.labelled) {
      line_.field("test_wrong", trial.held_out.wrong_rows.size());
    } else {
      line_.field("rmse", trial.own_error).field("test_rmse", trial.held_out.error);
    }
  }

  /// The column for rows with no answer is there only where it counts any.
  void write_confusion(const std::vector<std::vector<std::size_t>>& counts) {
    const bool all_answered =
        std::all_of(counts.begin(), counts.end(), [](const auto& row) { return row.back() == 0; });
    line_.key("confusion").list(counts.size(), [&](std::size_t own) {
      line_.list(counts.size() + (all_answered ? 0 : 1),
                 [&](std::size_t given) { line_.value(counts[own][given]); });
    });
  }

  void write(const Proof& proof, const Lesson& lesson) {
    line_.key("proof").raw(compact(proof_json(proof, lesson.data)));
  }

  void write(const Result& result, const Lesson& lesson) {
    line_.key("model").raw(json_string(lesson.models[result.model].name));
    line_.word("stop", name_of(result.stop)).field("epochs", result.epochs);
    if (lesson.data.labelled)
      line_.field("mistakes", result.mistakes).field("wrong", result.wrong_rows.size());
    if (result.loss) line_.field("loss", *result.loss);
    if (result.trial) write(*result.trial, lesson);
    if (result.trial && lesson.has_classes()) write_confusion(result.trial->held_out.confusion);
    write(result.parameters, lesson.models[result.model], Whose::result);
    if (result.repeats) line_.field("repeats", *result.repeats);
    if (result.last) write(*result.last, lesson.models[result.model], Whose::last);
    if (result.mean) {
      line_.key("sums").raw("{\"steps\":").value(result.mean->steps);
      write(result.mean->sums, lesson.models[result.model]);
      line_.raw("}");
    }
    if (result.verdict) line_.word("verdict", name_of(result.verdict->cause));
  }

  const Lesson& lesson_;
  Output output_;
  JsonLine line_;
  std::vector<std::string> names_;  // quoted
  std::vector<Stencils> stencils_;  // by model
  bool first_ = true;
};

}  // namespace

std::unique_ptr<Sink> json_writer(const Lesson& lesson, Output output) {
  return std::make_unique<JsonWriter>(lesson, std::move(output));
}

Json proof_json(const Proof& proof, const Dataset& data) {
  Json json = Json::object();
  json.set("separable", Json::boolean(std::holds_alternative<Separation>(proof)));
  if (const auto* separation = std::get_if<Separation>(&proof)) {
    return json.set("weights", Json::numbers(separation->line.weights))
        .set("bias", Json::number(separation->line.bias))
        .set("bound", Json::number(separation->bound))
        .set("margin", Json::number(separation->margin))
        .set("radius", Json::number(separation->radius));
  }
  Json rows = Json::list();
  for (const auto& [row, times] : std::get<Contradiction>(proof).rows) {
    rows.items.push_back(
        Json::object().set("row", Json::number(row + 1)).set("times", Json::number(times)));
    if (data.table) rows.items.back().set("line", Json::number(data.table->places[row].line));
  }
  return json.set("rows", rows);
}

}  // namespace perceptrace
