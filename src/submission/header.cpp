#include "submission/header.hpp"
#include <map>

namespace perceptrace {
namespace {

using Is = Meaning::Is;
using Tense = Name::Tense;

class HeaderReader {
 public:
  HeaderReader(const Words& head, const Vocabulary& vocabulary)
      : vocabulary_(vocabulary), exercise_(vocabulary.exercise), model_(exercise_.examined()) {
    for (std::size_t column = 0; column < head.size(); ++column) {
      for (Name& name : vocabulary.names_in(head[column]))
        all_.push_back({.column = column, .name = std::move(name)});
    }
  }

  std::vector<Meaning> read() {
    if (model_.is_line()) count_from_one();
    // "n" before all else is a count, and no net input.
    if (!all_.empty() && all_[0].name.plain == "n" && model_.has_weights()) all_[0].is = Is::step;
    if (exercise_.is_long() || model_.has_layers()) take_exact_names();
    set_givens_aside();
    take_boxes();
    if (model_.is_line()) settle_doubts();
    for (std::size_t given = 0; given < vocabulary_.of_givens.size(); ++given) {
      if (taken_as(Is::given, given) == nullptr)
        take(find(vocabulary_.of_givens[given]), Is::given, given);
    }
    take(find(epoch_names()), Is::epoch);
    take(find(step_names()), Is::step);
    while (Meaning* row = find(row_names())) take(row, Is::row);
    return std::move(all_);
  }

 private:
  /// The free column with the first of these names that is there. Of two with one name, the later.
  Meaning* find(const Words& wanted, Tense tense = Tense::after) {
    for (const std::string& name : wanted) {
      for (auto each = all_.rbegin(); each != all_.rend(); ++each) {
        if (each->is == Is::nothing && each->name.plain == name && each->name.tense == tense)
          return &*each;
      }
    }
    return nullptr;
  }

  Meaning* taken_as(Is is, std::size_t index) {
    const auto found = std::find_if(all_.begin(), all_.end(), [&](const Meaning& each) {
      return each.is == is && index >= each.first && index < each.first + each.count &&
             each.name.tense == Tense::after;
    });
    return found != all_.end() ? &*found : nullptr;
  }

  void take(Meaning* meaning, Is is, std::size_t first = 0) const {
    if (meaning == nullptr) return;
    meaning->is = is;
    meaning->first = first;
    if (is != Is::box || !exercise_.boxes[first].is_parameter() ||
        !exercise_.boxes[first].at.is_bias)
      return;
    const Box& box = exercise_.boxes[first];
    const bool is_as_asked = meaning->name.plain == plain_name(exercise_.heading(box));
    meaning->is_threshold =
        is_as_asked ? box.is_negated : has(threshold_names(), meaning->name.plain);
  }

  /// Programs count from w0 and x0, and then the bias has a name of its own.
  void count_from_one() {
    const std::size_t inputs = model_.shape.inputs();
    const auto is_there = [&](const std::string& name) {
      return std::any_of(all_.begin(), all_.end(),
                         [&](const Meaning& each) { return each.name.plain == name; });
    };
    for (const std::string stem : {"w", "x"}) {
      if (!is_there(stem + "0") || is_there(stem + std::to_string(inputs))) continue;
      for (std::size_t i = inputs; i-- > 0;) {
        for (Meaning& each : all_) {
          if (each.name.plain == stem + std::to_string(i))
            each.name.plain = stem + std::to_string(i + 1);
        }
      }
    }
  }

  /// A formula may have both x and X.
  void take_exact_names() {
    std::map<std::string, Meaning*> by_name;
    for (Meaning& each : all_) by_name[each.name.written] = &each;
    for (std::size_t box = 0; box < exercise_.boxes.size(); ++box) {
      const auto found = by_name.find(exercise_.heading(exercise_.boxes[box]));
      if (found == by_name.end() || found->first == "y" || found->first == "row") continue;
      found->second->name.tense = Tense::after;
      take(found->second, Is::box, box);
    }
  }

  /// An input called b is not the bias, nor an output called y the answer, until they come again.
  void set_givens_aside() {
    const Meaning* worked = find({"z", "wx", "w·x"});
    if (worked == nullptr) worked = find(signed_z_names());
    if (worked == nullptr) worked = find({"y", "output"});
    for (const Meaning& each : all_) {
      if (has({"net", "sum", "error"}, each.name.plain) && (worked == nullptr || &each < worked))
        worked = &each;
    }
    if (worked == nullptr || !model_.has_weights()) return;
    for (Meaning* each = all_.data(); each != worked; ++each) {
      for (std::size_t given = 0; given < vocabulary_.of_givens.size(); ++given) {
        // Before the working, y is the target, unless that has another column.
        const Words& names = vocabulary_.of_givens[given];
        const bool is_target = each->name.plain == "y" && has(names, "y") && find(names) == each;
        if (each->is == Is::nothing && (each->name.plain == names[0] || is_target))
          take(each, Is::given, given);
      }
    }
    first_worked_ = worked;
  }

  /// A weight may have a column for after the step, one for before it and one for its change.
  void take_in_each_tense(const Words& names, std::size_t box, std::size_t count, bool is_vector) {
    for (const Tense tense : {Tense::after, Tense::before, Tense::change}) {
      if (tense == Tense::after && taken_as(Is::box, box) != nullptr) continue;
      Meaning* found = find(names, tense);
      if (found == nullptr) continue;
      take(found, Is::box, box);
      found->count = count;
      found->is_vector = is_vector;
    }
  }

  void take_boxes() {
    // The teacher's symbols come before any other meaning that they have.
    for (const bool has_symbol : {true, false}) {
      for (std::size_t box = 0; box < exercise_.boxes.size(); ++box) {
        if (has_symbol == (exercise_.heading(exercise_.boxes[box]) != exercise_.boxes[box].name))
          take_in_each_tense(vocabulary_.of_boxes[box], box, 1, false);
      }
      for (const auto& [names, first, count] : vocabulary_.vectors) {
        if (!has_symbol || exercise_.question.symbols.contains("w"))
          take_in_each_tense(names, first, count, true);
      }
    }
  }

  /// Whether that input goes by x1 or the like, and has just one column, which is then its own.
  bool is_only_x(std::size_t input) {
    const Words& names = vocabulary_.of_givens[input];
    return names[0] == names[1] && taken_as(Is::given, input) == nullptr;
  }

  void settle_doubts() {
    if (first_worked_ == nullptr && exercise_.box_named("z")) first_worked_ = taken_as(Is::box, 0);
    if (first_worked_ == nullptr) return;
    const auto take_later = [&](const Words& names, std::size_t box) {
      Meaning* found = find(names);
      if (found != nullptr && found > first_worked_) take(found, Is::box, box);
    };
    // Beside a sum, the activation is what the neuron puts out.
    const std::optional<std::size_t> y = exercise_.box_named("y");
    if (y && taken_as(Is::box, *y) == nullptr) take_later({"activation", "a"}, *y);
    // After the working, an input's name heads its weight.
    for (std::size_t i = 0; i < model_.shape.inputs(); ++i) {
      const std::size_t box = exercise_.first_parameter + i;
      if (taken_as(Is::box, box) == nullptr && !is_only_x(i))
        take_later({vocabulary_.of_givens[i][0]}, box);
    }
    // Beside w0, "bias" heads the constant input that w0 weighs.
    Meaning* bias = taken_as(Is::box, exercise_.boxes.size() - 1);
    if (bias == nullptr || bias > first_worked_ || find({"w0"}) == nullptr) return;
    bias->is = Is::nothing;
    take(find({"w0"}), Is::box, exercise_.boxes.size() - 1);
  }

  const Vocabulary& vocabulary_;
  const Exercise& exercise_;
  const Model& model_;
  std::vector<Meaning> all_;
  const Meaning* first_worked_ = nullptr;
};

}  // namespace

std::vector<Meaning> meanings_of(const Words& head, const Vocabulary& vocabulary) {
  return HeaderReader(head, vocabulary).read();
}

}  // namespace perceptrace
