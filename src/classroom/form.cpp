#include "classroom/form.hpp"

#include "proof/separability.hpp"

namespace perceptrace {
namespace {

class FormWriter {
 public:
  explicit FormWriter(const Exercise& exercise)
      : exercise_(exercise), ask_(exercise.question.ask) {}

  Form write() {
    if (exercise_.is_long()) {
      line_for_each_quantity();
    } else if (ask_ == Ask::table) {
      line_for_each_step();
    } else if (ask_ == Ask::updates) {
      line_for_each_update();
    } else {
      form_.key.rows.emplace_back();
      add_boxes(exercise_.steps.size() - 1);
      if (ask_ == Ask::design) answer_design();
    }
    return std::move(form_);
  }

 private:
  void add(const char* heading, const std::string& text) {
    if (form_.key.rows.size() == 1) form_.key.head.emplace_back(heading);
    form_.key.rows.back().push_back(text);
  }
  void add_gap(const std::string& heading, const Decimal& value, std::size_t step,
               std::optional<std::size_t> box = {}) {
    form_.gaps.push_back({form_.key.rows.size() - 1, form_.key.rows.back().size(), step, box});
    add(heading.c_str(), value.str());
  }
  void add_box(const std::string& heading, std::size_t step, std::size_t box) {
    add_gap(heading, exercise_.for_key(box, exercise_.key[step][box]), step, box);
  }
  void add_boxes(std::size_t step) {
    for (std::size_t box = 0; box < exercise_.boxes.size(); ++box) {
      const Box& own = exercise_.boxes[box];
      if (exercise_.asks_for(own) && own.holds != Box::Holds::updates)
        add_box(exercise_.heading(own), step, box);
    }
  }

  void line_for_each_step() {
    // Where a mistake decides which row comes next, the rows would give the mistakes away.
    const Perceptron* learner = exercise_.examined().kind->perceptron();
    form_.hides_its_length = learner != nullptr && learner->pick != Pick::each;
    form_.key.key_columns = 2;
    const std::size_t inputs = exercise_.lesson.inputs.size();
    for (std::size_t step = 0; step < exercise_.steps.size(); ++step) {
      const auto add_given = [&](const std::string& heading, const Decimal& value) {
        form_.hides_its_length ? add_gap(heading, value, step) : add(heading.c_str(), value.str());
      };
      const Visit& at = exercise_.steps[step].at;
      form_.key.rows.emplace_back();
      add_given("epoch", at.epoch);
      add_given("row", at.row + 1);
      for (std::size_t i = 0; i < inputs; ++i)
        add_given("x" + std::to_string(i + 1), exercise_.given(at.row, i));
      add_given(exercise_.question.symbol_for("target"), exercise_.given(at.row, inputs));
      add_boxes(step);
    }
  }

  void line_for_each_update() {
    form_.hides_its_length = true;
    for (const std::size_t step : exercise_.update_steps()) {
      form_.key.rows.emplace_back();
      add_gap("update", form_.key.rows.size(), step);
      add_gap("row", exercise_.steps[step].at.row + 1, step);
      add_boxes(step);
    }
  }

  /// Its weights are asked for only where they can have changed.
  void line_for_each_quantity() {
    const Model& model = exercise_.examined();
    for (std::size_t step = ask_ == Ask::final ? exercise_.steps.size() - 1 : 0;
         step < exercise_.steps.size(); ++step) {
      const bool may_move = exercise_.steps[step].moved(model) || exercise_.ends_epoch(step);
      for (std::size_t box = 0; box < exercise_.boxes.size(); ++box) {
        const Box& own = exercise_.boxes[box];
        if (!exercise_.asks_for(own) || (own.is_parameter() && !may_move)) continue;
        form_.key.rows.emplace_back();
        add("step", shown(step + 1));
        add("quantity", printable(exercise_.heading(own)));
        add_box("value", step, box);
      }
    }
  }

  void answer_design() {
    const Proof proof = prove(exercise_.lesson.data);
    Cells& line = form_.key.rows[0];
    std::fill(line.begin(), line.end(), "");
    Words rows;
    if (const auto* found = std::get_if<Separation>(&proof)) {
      const Parameters parameters = parameters_of(found->line);
      for (std::size_t i = 0; i < line.size(); ++i)
        line[i] = exercise_.for_key(exercise_.first_parameter + i, parameters.exact(i)).str();
    } else {
      for (const auto& entry : std::get<Contradiction>(proof).rows)
        rows.push_back(shown(entry.row + 1));
    }
    form_.gaps.push_back({0, line.size()});
    add("rows", joined(rows, " "));
  }

  const Exercise& exercise_;
  Ask ask_;
  Form form_;
};

}  // namespace

Table Form::blank() const {
  Table table = key;
  table.to_fill_in = true;
  for (const Gap& gap : gaps) table.rows[gap.line][gap.column].clear();
  constexpr std::size_t lines_to_a_block = 4;
  if (hides_its_length)
    table.rows.resize((table.rows.size() / lines_to_a_block + 2) * lines_to_a_block,
                      Cells(table.head.size()));
  return table;
}

std::string in_words(const std::string& heading, const Language& say) {
  const bool is_word =
      has({"epoch", "row", "target", "sum", "error", "update", "step", "quantity", "value", "rows"},
          heading);
  return is_word ? say("column." + heading) : heading;
}

Table in_words(Table table, const Language& say) {
  for (std::string& heading : table.head) heading = in_words(heading, say);
  return table;
}

Form form_of(const Exercise& exercise) { return FormWriter(exercise).write(); }

}  // namespace perceptrace
