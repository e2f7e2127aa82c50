#include "submission/vocabulary.hpp"

#include "json/field.hpp"
#include "submission/handwriting.hpp"

namespace perceptrace {
namespace {

void extend(Words& names, const Words& more) {
  names.insert(names.end(), more.begin(), more.end());
}

/// Of a quantity or a parameter, leaving aside whose it is.
Words own_names(const std::string& own, const Model& model) {
  if (own == "z" && model.is_smooth) return {"z", "net", "netinput", "yin", "in", "sum", "净输入"};
  if (own == "z")
    return {"z",     "net", "netinput", "yin",        "净输入", "sum", "wedsum", "加权和", "wx+b",
            "w·x+b", "wx",  "w·x",      "activation", "score",  "v",   "u",      "n",      "a"};
  if (own == "y")
    return {"yhat",         "ŷ",     "ypred",  "prediction", "predicted", "pred", "预测",
            "actualoutput", "y",     "output", "out",        "输出",      "o",    "actual",
            "answer",       "winner"};
  if (own == "error")
    return {"error", "err", "误差", "e", "ty", "dy", "targety", "targetoutput", "δ", "delta"};
  if (own == "a") return {"a", "activation", "output", "out", "y", "o", "输出"};
  if (own == "delta") return {"delta", "δ", "zgradient"};
  if (own == "loss") return {"loss", "损失", "cost", "l", "etotal"};
  if (own == "score") return {"score", "z", "s", "net", "得分"};
  if (own.starts_with("alpha")) return {own, "α" + own.substr(5), "a" + own.substr(5)};
  if (own != "b" && own != "theta") return {own};
  Words names = own == "theta" ? threshold_names() : Words();
  extend(names, {"bias", "偏置", "b", "w0", "wb", "wbias", "θ0", "theta0"});
  if (own == "b" && !model.has_layers()) extend(names, threshold_names());
  return names;
}

/// "h1.z" may be "z_h1". The only unit of a network needs no name.
Words with_unit(const Words& own, const Model& model, const Place& at) {
  if (!model.has_layers()) return own;
  const std::string unit = plain_name(model.units[at.layer][at.unit]);
  Words names;
  for (const std::string& name : own) extend(names, {unit + name, name + unit});
  if (model.shape.layers() == 1 && model.shape.outputs() == 1) extend(names, own);
  return names;
}

Words as_gradients(const Words& of) {
  Words names;
  for (const std::string& name : of)
    extend(names, {name + "gradient", "gradient" + name, name + "grad", "grad" + name, "d" + name,
                   name + "backward"});
  return names;
}

Words names_of(const Box& box, const Exercise& exercise) {
  if (box.holds == Box::Holds::updates) return {};
  const Model& model = exercise.examined();
  const bool is_gradient = box.skill == Skill::backward && box.name.ends_with(".gradient");
  const std::string whole =
      box.name.substr(0, is_gradient ? box.name.rfind('.') : std::string::npos);
  const std::string own = whole.substr(whole.rfind('.') + 1);
  Words names = !model.has_weights() ? Words{plain_name(whole)}
                : own == whole       ? own_names(own, model)
                                     : with_unit(own_names(own, model), model, box.at);
  if (model.has_weights() && own.starts_with('w')) {
    const std::string from =
        plain_name(box.at.layer == 0 ? exercise.lesson.inputs[box.at.input]
                                     : model.units[box.at.layer - 1][box.at.input]);
    const std::string to =
        model.has_layers() ? plain_name(model.units[box.at.layer][box.at.unit]) : "";
    extend(names, {"w" + from + to, from + (to.empty() ? "w" : to)});
    if (!to.empty()) names.push_back("w" + to + own.substr(1));
    if (to.empty())
      extend(names, {"wt" + own.substr(1), "θ" + own.substr(1), "theta" + own.substr(1)});
  }
  if (is_gradient) names = as_gradients(names);
  if (box.name == "z" && model.is_line() && model.labels.rest != 0) extend(names, signed_z_names());
  if (exercise.heading(box) != box.name)
    names.insert(names.begin(), plain_name(exercise.heading(box)));
  return names;
}

}  // namespace

std::string plain_name(std::string_view written) {
  std::string name = folded(with_plain_digits(written));
  std::erase_if(name, [](char byte) {
    return std::string_view(" _-.()[]{}'*$`\\>").find(byte) != std::string::npos;
  });
  if (name.size() < 3) return name;
  for (const char* noise : {"−", "′", "→", "new", "after", "updated", "final", "新"})
    name = replaced(name, noise, "");
  for (const auto& [from, to] : {std::pair("weights", "w"),
                                 {"weight", "w"},
                                 {"权重", "w"},
                                 {"∂", "d"},
                                 {"∆", "δ"},
                                 {"梯度", "gradient"}})
    name = replaced(name, from, to);
  const std::size_t stroke = name.find("/d");
  return name.starts_with('d') && stroke != std::string::npos ? name.substr(stroke + 2) + "gradient"
                                                              : name;
}

const Words& epoch_names() {
  static const Words names = {"epoch", "轮", "轮次", "pass"};
  return names;
}

const Words& row_names() {
  static const Words names = {
      "row",       "样本",     "sample",        "example", "pattern",
      "point",     "误分类点", "misclassified", "i",       "misclassifiedpoint",
      "mistakeon", "x",        "input",         "inputs",  "输入"};
  return names;
}

const Words& step_names() {
  static const Words names = {"step", "步", "步骤", "update", "iteration", "iter", "迭代次数", "k"};
  return names;
}

const Words& threshold_names() {
  static const Words names = {"theta", "θ", "threshold", "阈值"};
  return names;
}

const Words& signed_z_names() {
  static const Words names = {"tz",  "t·z",    "t×z",   "yz",      "y·z",
                              "y×z", "yw·x+b", "ywx+b", "y·w·x+b", "yw·x",
                              "ywx", "tw·x+b", "twx+b", "tw·x",    "twx"};
  return names;
}

bool is_label(const std::string& heading) {
  return has({"epoch", "row", "sample", "step", "iteration", "轮", "样本"}, folded(heading));
}

bool heads_values(const std::string& heading) {
  return has({"", "value", "data", "answer", "result", "forward", "值", "数值", "答案"},
             plain_name(heading));
}

Vocabulary::Vocabulary(const Exercise& exercise) : exercise(exercise) {
  for (const Box& box : exercise.boxes) {
    const Words& names = of_boxes.emplace_back(names_of(box, exercise));
    (box.is_parameter() ? parameters_ : worked_).insert(names.begin(), names.end());
  }
  add_vectors();
  const Method& method = exercise.examined().method();
  if (!exercise.examined().has_weights())
    result_ = plain_name(method.quantities[method.outputs[0][0]].symbol->id);
  const Lesson& lesson = exercise.lesson;
  for (const std::string& input : lesson.inputs) {
    of_givens.push_back({plain_name(input)});
    if (exercise.examined().has_weights())
      of_givens.back().push_back("x" + std::to_string(of_givens.size()));
  }
  for (const std::string& output : lesson.outputs) of_givens.push_back({plain_name(output)});
  if (lesson.outputs.size() == 1) {
    extend(of_givens.back(),
           {plain_name(exercise.question.symbol_for("target")), "target", "t", "目标", "目标值",
            "label", "desired", "desiredoutput", "yd", "ytrue", "d", "y"});
  }
  worked_.insert(parameters_.begin(), parameters_.end());
  known_ = worked_;
  for (const Words* names : {&epoch_names(), &row_names(), &step_names()})
    known_.insert(names->begin(), names->end());
  for (const Words& names : of_givens) known_.insert(names.begin(), names.end());
  known_.insert("x0");
}

void Vocabulary::add_vectors() {
  const Model& model = exercise.examined();
  for (std::size_t box = 0; box < exercise.boxes.size(); ++box) {
    const Box& own = exercise.boxes[box];
    if (model.picks_class && own.name.ends_with(".score") && own.at.unit == 0)
      vectors.push_back({{"scores", "score", "z"}, box, model.shape.outputs()});
    if (!own.is_parameter() || own.at.input != 0) continue;
    const Words names = model.weighs_rows ? Words{"alpha", "alphas", "α"}
                                          : Words{plain_name(exercise.question.symbol_for("w")),
                                                  "w", "ws", "wvector"};
    vectors.push_back({with_unit(names, model, own.at), box, model.shape.inputs_to(own.at.layer)});
  }
  for (const Vector& vector : vectors)
    (vector.first >= exercise.first_parameter ? parameters_ : worked_)
        .insert(vector.names.begin(), vector.names.end());
}

bool Vocabulary::is_local_slope(const std::string& written) const {
  if (written.find('/') == std::string::npos) return false;
  const std::string slope = replaced(folded(written), "∂", "d");
  if (!slope.starts_with('d')) return false;
  const std::string of = plain_name(slope.substr(1, slope.find('/') - 1));
  return of != result_ && worked_.contains(of) &&
         (result_ != "loss" || !has(own_names("loss", exercise.examined()), of));
}

std::optional<Name> Vocabulary::known_name(const std::string& written) const {
  std::string plain = plain_name(written);
  if (is_local_slope(written)) return std::nullopt;
  if (plain.starts_with("d" + result_ + "d")) plain = plain.substr(result_.size() + 2) + "gradient";
  if (known_.contains(plain)) return Name{written, plain};
  static const Words before = {"old",      "before", "initial", "starting", "start",
                               "previous", "prev",   "旧",      "初始"};
  static const Words change = {"δ",       "delta",  "changein", "changeof",
                               "changes", "change", "变化",     "d"};
  for (const Words* words : {&before, &change}) {
    for (const std::string& word : *words) {
      const std::string rest = plain.starts_with(word) ? plain.substr(word.size())
                               : plain.ends_with(word) ? plain.substr(0, plain.size() - word.size())
                                                       : "";
      if (parameters_.contains(rest))
        return Name{written, rest, words == &before ? Name::Tense::before : Name::Tense::change};
    }
  }
  return std::nullopt;
}

Vocabulary::Stage Vocabulary::stage_of(const std::string& written) const {
  const std::optional<Name> name = written.empty() ? std::nullopt : known_name(written);
  if (!name || !worked_.contains(name->plain) || name->tense == Name::Tense::before)
    return Stage::given;
  return parameters_.contains(name->plain) ? Stage::weights : Stage::working;
}

bool Vocabulary::may_be_vector(const std::string& written) const {
  const std::string plain = known_name(written).value_or(Name()).plain;
  return has(row_names(), plain) ||
         std::any_of(vectors.begin(), vectors.end(),
                     [&](const Vector& each) { return has(each.names, plain); });
}

std::vector<Name> Vocabulary::names_in(const std::string& heading) const {
  if (const auto whole = known_name(heading)) return {*whole};
  const std::size_t gloss = heading.find_first_of("([=");
  const std::string inside = heading.substr(gloss + 1);
  const std::optional<Name> start =
      gloss == std::string::npos ? std::nullopt : known_name(heading.substr(0, gloss));
  std::vector<Name> parts;
  bool all_known = true;
  for (const std::string& part : split(replaced(inside, ",", " "), " ")) {
    if (plain_name(part).empty()) continue;
    const std::optional<Name> name = known_name(part);
    all_known &= name || plain_name(part) == "1";  // the bias's input
    parts.push_back(name.value_or(Name()));
    if (start && start->tense != Name::Tense::after) parts.back().tense = start->tense;
  }
  if (all_known && parts.size() > 1) return parts;
  // "net (z)" and "z = w·x + b" go by their first word, and "total (z)" by its gloss.
  return {start.value_or(known_name(inside).value_or(Name{heading, plain_name(heading)}))};
}

std::size_t Vocabulary::count_known(const Words& headings) const {
  std::set<std::string> found;
  bool has_box = false;
  for (const std::string& heading : headings) {
    if (heading.empty() || looks_numeric(heading)) continue;
    for (const Name& name : names_in(heading)) {
      if (known_.contains(name.plain)) found.insert(name.plain);
      has_box |= worked_.contains(name.plain);
    }
  }
  return has_box ? found.size() : 0;
}

Words Vocabulary::head_of_width(std::size_t columns) const {
  Words worked;
  Words parameters;
  for (const Box& box : exercise.boxes) {
    if (box.holds != Box::Holds::updates) worked.push_back(box.name);
    if (box.is_parameter()) parameters.push_back(box.name);
  }
  Words givens = {"epoch", "row"};
  for (const Words& names : of_givens) givens.push_back(names.size() > 2 ? "target" : names.back());
  const auto after = [](Words head, const Words& more) {
    extend(head, more);
    return head;
  };
  std::vector<Words> heads = {after(givens, worked), after({"epoch", "row"}, worked)};
  if (exercise.question.ask != Ask::table) {
    heads.push_back(parameters);
    if (exercise.question.ask == Ask::updates)
      heads.insert(heads.end(), {after({"row"}, parameters), after({"update", "row"}, parameters)});
    if (!exercise.examined().learns_bias)
      heads.emplace_back(parameters.begin(), parameters.end() - 1);
  }
  const auto fitting = std::find_if(heads.begin(), heads.end(),
                                    [&](const Words& head) { return head.size() == columns; });
  return fitting != heads.end() ? *fitting : Words();
}

std::vector<bool> Vocabulary::boxes_named(const Words& names) const {
  std::vector<bool> chosen(exercise.boxes.size());
  for (const std::string& written : names) {
    const std::string name = plain_name(written);
    bool is_known = false;
    for (std::size_t box = 0; box < chosen.size(); ++box) {
      const Box& own = exercise.boxes[box];
      const bool is_weight = own.is_parameter() && !own.at.is_bias;
      const bool by_its_input = is_weight && exercise.examined().is_line() && name.size() > 1 &&
                                name == of_givens[own.at.input][0];
      if (has(of_boxes[box], name) || by_its_input ||
          (is_weight && (name == "w" || name == "ws")) || own.name == name ||
          own.name.ends_with("." + name))
        chosen[box] = is_known = true;
    }
    if (is_known) continue;
    throw Error("--columns", message("field.unknown_choice", written,
                                     suggestion(written, exercise.asked_headings())));
  }
  return chosen;
}

}  // namespace perceptrace
