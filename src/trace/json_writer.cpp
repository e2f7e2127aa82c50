#include "trace/json_writer.hpp"

#include "lesson/read_lesson.hpp"
#include "trace/json_line.hpp"

namespace perceptrace {
namespace {

Json table_json(const Dataset& data) {
  const TableUse& table = *data.table;
  const LeftOut& left = table.left_out;
  Json inputs = Json::list();
  Json values = Json::list();
  for (const auto& [column, value] : table.inputs) {
    inputs.items.push_back(Json::number(column + 1));
    values.items.push_back(value ? Json::string(*value) : Json());
  }
  Json outputs = Json::list();
  for (const std::size_t column : table.outputs) outputs.items.push_back(Json::number(column + 1));
  Words unused;
  for (const Words* names : {&left.numbers, &left.text, &left.ids, &left.empty})
    unused.insert(unused.end(), names->begin(), names->end());

  Json json = Json::object();
  json.set("columns", Json::strings(table.columns))
      .set("header", Json::boolean(table.has_header))
      .set("spellings", Json::strings(table.spellings))
      .set("inputs", inputs);
  if (std::any_of(table.inputs.begin(), table.inputs.end(),
                  [](const Source& in) { return in.value; }))
    json.set("values", values);
  return json.set("outputs", outputs)
      .set("against_rest", Json::boolean(table.against_rest))
      .set("unused_columns", Json::strings(unused))
      .set("title_rows", Json::number(left.title_rows))
      .set("footer_rows", Json::number(left.footer_rows))
      .set("incomplete_rows", Json::number(left.incomplete_rows))
      .set("other_class_rows", Json::number(left.other_class_rows))
      .set("checksum", Json::string(std::to_string(data.checksum())));
}

/// What `predict` and a later reader need to know about the rows.
Json data_json(const Lesson& lesson) {
  const Dataset& data = lesson.data;
  Json json = Json::object();
  json.set("rows", Json::number(data.rows()))
      .set("inputs", Json::strings(lesson.inputs))
      .set("outputs", Json::strings(lesson.outputs));
  if (data.labelled) json.set("labels", Json::numbers({lesson.labels.rest, lesson.labels.fire}));
  if (!data.class_names.empty()) json.set("classes", Json::strings(data.class_names));
  if (const auto& scaling = data.scaling) {
    json.set("scaling", Json::object()
                            .set("places", Json::number(scaling->places))
                            .set("offsets", Json::numbers(scaling->offsets))
                            .set("spreads", Json::numbers(scaling->spreads)));
  }
  if (data.table) json.set("table", table_json(data));
  return json;
}

class JsonWriter final : public Sink {
 public:
  JsonWriter(const Lesson& lesson, Output output)
      : lesson_(lesson), output_(std::move(output)), line_(output_.text()) {
    for (const Model& model : lesson.models) names_.push_back(json_string(model.name));
    line_.raw("{\"format\":").value(current_format);
    line_.raw(",\n\"lesson\":").raw(compact(lesson.document));
    line_.raw(",\n\"data\":").raw(compact(data_json(lesson))).raw(",\n\"events\":[");
  }

  void step(const Step& step) override {
    open("step").key("model").raw(names_[step.at.model]);
    line_.field("epoch", step.at.epoch).field("row", step.at.row + 1);
    std::visit([&](const auto& work) { write(work, lesson_.models[step.at.model]); }, step.work);
    close();
  }

  void epoch(const EpochEnd& end) override {
    const Model& model = lesson_.models[end.model];
    open("epoch").key("model").raw(names_[end.model]).field("epoch", end.epoch);
    if (lesson_.data.labelled) line_.field("mistakes", end.mistakes).field("wrong", end.wrong);
    if (end.loss) line_.field("loss", *end.loss);
    if (end.since != end.epoch && lesson_.data.labelled)
      line_.field("since", end.since).field("mistakes_since", end.mistakes_since);
    write(end.parameters, model);
    if (const auto* network = model.as<Network>(); network != nullptr && network->batch)
      write(end.network_updates);
    if (end.rate) line_.field("rate", *end.rate);
    if (const auto* learner = model.as<Perceptron>(); learner != nullptr && learner->batch)
      write(end.updates);
    if (end.pocketed) line_.field("pocketed", *end.pocketed);
    close();
  }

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
  JsonLine& open(std::string_view event) {
    line_.raw(std::exchange(first_, false) ? "\n{\"event\":\"" : ",\n{\"event\":\"");
    return line_.raw(event).raw("\"");
  }
  void close() {
    line_.raw("}");
    output_.spill();
  }

  void write(const NeuronStep& step, const Model& model) {
    line_.field("x", step.x).field("target", step.target);
    write(step.line);
    line_.field("terms", step.terms).field("sum", step.sum).field("z", step.z);
    if (step.vetoed) line_.key("vetoed").raw("true");
    line_.field("y", step.y).field("error", step.error);
    if (model.learns()) write(step.updates);
    if (step.pocketed) line_.field("pocketed", *step.pocketed);
  }

  void write(const std::vector<Change>& changes) {
    line_.key("updates").list(changes.size(), [&](std::size_t i) {
      if (i < lesson_.inputs.size()) {
        line_.raw(R"({"param":"w)").value(i + 1).raw("\"");
      } else {
        line_.raw(R"({"param":"b")");
      }
      const Change& change = changes[i];
      line_.field("old", change.before)
          .field("delta", change.delta)
          .field("new", change.after)
          .raw("}");
    });
  }

  void write(const Line& line) { line_.field("weights", line.weights).field("bias", line.bias); }
  void write(const Parameters& parameters, const Model& model) {
    if (const auto* line = std::get_if<Line>(&parameters)) write(*line);
    if (const auto* layers = std::get_if<Layers>(&parameters)) {
      line_.key("layers").list(layers->size(), [&](std::size_t layer) {
        const std::vector<Unit>& units = (*layers)[layer].units;
        line_.raw("{\"weights\":").list(units.size(), [&](std::size_t i) {
          line_.value(units[i].weights);
        });
        line_.key("biases")
            .list(units.size(), [&](std::size_t i) { line_.value(units[i].bias); })
            .raw("}");
      });
    }
    if (const auto* circuit = model.as<Circuit>()) {
      line_.key("layers").list(circuit->layers.size(), [&](std::size_t layer) {
        const std::vector<McCullochPitts>& units = circuit->layers[layer];
        line_.raw("{\"weights\":").list(units.size(), [&](std::size_t i) {
          line_.value(units[i].line.weights);
        });
        line_.key("thresholds")
            .list(units.size(), [&](std::size_t i) { line_.value(-units[i].line.bias); })
            .raw("}");
      });
    }
  }

  void write(const CircuitStep& step, const Model& /*model*/) {
    line_.field("x", step.x).one_or_list("target", step.targets);
    line_.key("layers").list(step.layers.size(), [&](std::size_t i) {
      line_.raw("{\"z\":").value(step.layers[i].z).field("a", step.layers[i].a).raw("}");
    });
    std::vector<Decimal> errors = step.targets;
    for (std::size_t i = 0; i < errors.size(); ++i) errors[i] += -step.layers.back().a[i];
    line_.one_or_list("y", step.layers.back().a).one_or_list("error", errors);
  }

  void write(const NetworkStep& step, const Model& /*model*/) {
    line_.field("x", step.x).one_or_list("target", step.targets);
    line_.key("layers").list(step.passes.size(), [&](std::size_t i) {
      const auto& [z, a, delta] = step.passes[i];
      line_.raw("{\"z\":").value(z).field("a", a).field("delta", delta).raw("}");
    });
    line_.one_or_list("y", step.passes.back().a).field("loss", step.loss);
    write(step.updates);
  }

  void write(const std::vector<WeightChange>& changes) {
    line_.key("updates").list(changes.size(), [&](std::size_t i) {
      const WeightChange& change = changes[i];
      line_.raw(R"({"param":"L)").value(change.at.layer + 1).raw(".u").value(change.at.unit + 1);
      (change.at.is_bias ? line_.raw(".b") : line_.raw(".w").value(change.at.input + 1)).raw("\"");
      line_.field("old", change.before).field("gradient", change.gradient);
      line_.field("delta", change.delta).field("new", change.after).raw("}");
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
    write(result.parameters, lesson.models[result.model]);
    if (result.repeats) line_.field("repeats", *result.repeats);
    if (result.last)
      line_.field("last_weights", result.last->weights).field("last_bias", result.last->bias);
    if (result.verdict) line_.word("verdict", name_of(result.verdict->cause));
  }

  const Lesson& lesson_;
  Output output_;
  JsonLine line_;
  std::vector<std::string> names_;  // quoted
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
