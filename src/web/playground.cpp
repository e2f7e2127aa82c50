#include "web/playground.hpp"

#include "figure/plots.hpp"
#include "format/svg.hpp"
#include "json/json_reader.hpp"
#include "lesson/course.hpp"
#include "lesson/options.hpp"
#include "lesson/read_guide.hpp"
#include "marking/report.hpp"
#include "message/embedded.hpp"
#include "message/text.hpp"
#include "output/formats.hpp"
#include "output/page.hpp"
#include "table/read_sheet.hpp"
#include "tell/step_table.hpp"
#include "web/edits.hpp"
#include "web/frame.hpp"
#include "web/panel.hpp"

namespace perceptrace {
namespace {

/// Few enough frames to make anew while a point is dragged.
constexpr std::int64_t most_frames = 120;

Point point_of(const Field& field) {
  return {field.items(2, 2)[0].number().estimate(), field.item(1).number().estimate()};
}

class Request {
 public:
  Request(const Field& request, const Language& say) : request_(request), say_(say) {}

  /// Returns the members of the reply.
  std::string answer() {
    const std::string& action = request_.member("action").text();
    if (action == "frame") {
      const std::string style = std::string(embedded("src/format/document.css")) +
                                std::string(embedded("src/output/page.css")) + svg_style();
      return member("style", style) + "," + member("bar", top_bar(say_)) + "," +
             member("drawers", drawers(say_));
    }
    if (action == "undecodable") {
      refuse_spreadsheet(text("start"), text("file"));
      throw Error(text("file"), message("table.wrong_encoding", text("encoding")));
    }
    if (action == "grade") return member("text", marks());
    if (action == "download") return download(text("kind"));
    return shown_run(changed_lesson(action));
  }

 private:
  static std::string member(const char* key, std::string_view value) {
    return "\"" + std::string(key) + "\":" + json_string(value);
  }
  const std::string& text(const char* key) const { return request_.member(key).text(); }
  bool has(const char* key) const { return request_.json().find(key) != nullptr; }

  Lesson read(Json document, const std::vector<Setting>& settings = {}) const {
    const auto open = [this](const std::string& file, const std::string& /*encoding*/) {
      if (!has("table") || text("table").empty()) throw Error(file, message("play.no_table"));
      return read_sheet(text("table"), file);
    };
    Lesson lesson = read_lesson({std::move(document), say_("play.lesson"), open}, settings);
    lesson.changes.clear();  // The controls show them.
    return lesson;
  }
  Json document() const { return parse_json(text("lesson"), say_("play.lesson")); }

  std::vector<Setting> settings() const {
    std::vector<Setting> all;
    for (const Field& entry : request_.member("settings").members()) {
      const std::string& key = entry.json().key;
      if (trimmed(entry.text()).empty()) throw Error(key, message("setting.no_value"));
      all.push_back(parse_setting(key, entry.text(), key));
    }
    return all;
  }

  /// The table's controls are the command line's options, by the same names.
  std::vector<Setting> table_options() const {
    const Json* more = request_.member("settings").json().find("more");
    LessonChanges changes = typed_options(more != nullptr ? more->text : "");
    for (const Field& entry : request_.member("settings").members()) {
      if (entry.json().key != "more") changes.values[entry.json().key] = entry.text();
    }
    return changes.settings();
  }

  /// While points are being moved, the plot keeps the frame that it had before.
  Axes plane_of(const Lesson& lesson) const {
    Axes plane = RowsFigure(Voice(lesson, say_)).plane();
    if (has("plane")) {
      const std::vector<Field> ranges = request_.member("plane").items(2, 2);
      plane.x = {point_of(ranges[0]).x, point_of(ranges[0]).y};
      plane.y = {point_of(ranges[1]).x, point_of(ranges[1]).y};
    }
    return plane;
  }

  Lesson changed_lesson(const std::string& action) {
    if (action == "open") {
      Words names;
      for (const CourseEntry& entry : course()) names.push_back(entry.name);
      return read(built_in_lesson(names[request_.member("name").one_of(names)])->document);
    }
    if (action == "table") return with_table();
    if (action == "run") return read(document());
    Lesson lesson = read(document());
    if (action == "randomise")
      return read(with_random_weights(
          lesson, static_cast<std::uint32_t>(request_.member("seed").whole(0, UINT32_MAX))));
    if (action == "gesture") {
      held_plane_ = plane_of(lesson);
      const Tool tool =
          request_.member("tool").choice<Tool>({"add_firing", "add_resting", "flip", "delete"});
      return read(
          with_gesture(lesson, *held_plane_,
                       {tool, point_of(request_.member("from")), point_of(request_.member("to"))}));
    }
    if (action == "options")
      return with_settings(std::move(lesson.document), typed_options(text("text")).settings());
    const Field changes = request_.member("settings");
    if (const Json* sizes = changes.json().find("hidden")) return reshaped(lesson, sizes->text);
    if (const Json* name = changes.json().find("activation"))
      return read(with_hidden_activation(lesson, name->text));
    return with_settings(std::move(lesson.document), settings());
  }

  /// A new table, or new options for it, leave the models of the last table as they were set,
  /// unless either has a unit for each class, or the options choose a model.
  Lesson with_table() const {
    const Json fresh = lesson_for_table(text("file"));
    Json last = document();
    if (last.find("data")->find("file") == nullptr) return read(fresh, table_options());
    for (const char* key :
         {"inputs", "outputs", "classes", "notes", "compare", "features", "figures"})
      last.erase(key);
    make_copy(last);
    last.set("title", *fresh.find("title")).set("data", *fresh.find("data"));
    Lesson plain = read(fresh, table_options());
    const auto first_kind = [](const Json& lesson) {
      return kind_of_entry(lesson.find("models")->items[0]);
    };
    if (plain.data.has_many_classes() || !plain.models[0].is_line() ||
        first_kind(last)->targets(last.find("models")->items[0]) == Targets::classes)
      return plain;
    return read(with_inputs(std::move(last), plain.inputs.size()), table_options());
  }

  /// To type other sizes, a student first empties the box. The network's settings must outlive
  /// that.
  Lesson reshaped(const Lesson& lesson, const std::string& sizes) {
    if (const auto network = edited_network(lesson); network && has_hidden_layers(lesson, *network))
      shelved_ = compact(lesson.document.find("models")->items[*network]);
    const Json shelved = has("shelved") ? parse_json(text("shelved"), "shelved") : Json();
    return read(with_hidden_layers(lesson, sizes, shelved));
  }

  /// The lesson with the rows in use written into it, and nothing else of its table.
  Json self_contained(const Lesson& lesson) const {
    if (!lesson.data.table) return lesson.document;
    if (!lesson.data.scaling && !lesson.test)
      return with_rows(lesson.document, lesson, rows_of(lesson.data));
    const Lesson whole = read(
        lesson.document,
        {parse_setting("scale=none"), parse_setting("test=null"), parse_setting("features=null")});
    return with_rows(lesson.document, whole, rows_of(whole.data));
  }

  Lesson with_settings(Json document, const std::vector<Setting>& changes) const {
    document.erase("compare");
    for (const Setting& change : changes) {
      if (change.key != "detail") continue;
      for (const char* key : {"show_epochs", "show_every"}) document.erase(key);
    }
    return read(std::move(document), changes);
  }

  std::string shown_run(Lesson lesson) const {
    const View asked = lesson.view;
    lesson.view =
        fitting_view(lesson, std::min(most_frames, page_capacity(Voice(lesson, say_), asked)));
    const Voice voice(lesson, say_);
    Recording recording(voice);
    run(lesson, lesson.view, recording);
    const Page page = make_page(voice, recording, RowsFigure(voice, held_plane_));
    const Panel panel = lesson_panel(voice, recording.outcome().results);

    std::string reply = member("lesson", pretty(lesson.document)) + "," +
                        member("title", voice.prose(lesson.title)) + "," +
                        member("body", page.body) + ",\"film\":" + page.film + "," +
                        member("panel", panel.markup) + ",\"values\":" + compact(panel.values) +
                        "," +
                        member("note", lesson.view == asked || asked.detail == Detail::summary
                                           ? ""
                                           : say_("play.shortened"));
    if (lesson.data.table) reply += "," + member("portable", compact(self_contained(lesson)));
    if (shelved_) reply += "," + member("shelved", *shelved_);
    if (held_plane_) {
      const auto ends = [](const Range& range) {
        return Json::numbers({Decimal::shortest(range.low), Decimal::shortest(range.high)});
      };
      reply += ",\"plane\":" + compact(Json::list({ends(held_plane_->x), ends(held_plane_->y)}));
    }
    return reply;
  }

  std::string marks() const {
    const std::string file = say_("play.your_table");
    Graded one = graded_as_any(exercises_of(read(document()), {}), text("text"), file, {}, say_);
    one.file = file;
    return report_text({one}, {}, say_, Colour::off);
  }

  std::string download(const std::string& kind) const {
    const Lesson lesson = read(document());
    const Voice voice(lesson, say_);
    if (kind == "lesson")
      return member("file", "lesson.json") + "," + member("text", pretty(self_contained(lesson)));
    if (kind == "figure") {
      Sink nobody;
      const Outcome outcome = run(lesson, silent_view(), nobody);
      return member("file", "boundary.svg") + "," +
             member("text", svg_file(final_picture(voice, outcome)));
    }
    std::string content;
    const auto keep = [&content](std::string_view piece) {
      constexpr std::size_t most_megabytes = 100;
      if ((content += piece).size() > most_megabytes * 1'000'000)
        throw Error(message("file.too_large", most_megabytes));
    };
    Destination destination{&format_named(kind == "trace" ? "json" : "csv"), keep};
    if (kind != "trace") destination.view.emplace().model = tabled_model(lesson);
    write_run(voice, {destination});
    return member("file", kind == "trace" ? "trace.json" : "steps.csv") + "," +
           member("text", content);
  }

  Field request_;
  const Language& say_;
  std::optional<Axes> held_plane_;
  std::optional<std::string> shelved_;
};

const Language& language_of(const std::string& code) {
  static std::map<std::string, Language> loaded;
  return loaded.try_emplace(code, code).first->second;
}

}  // namespace

std::string answer_request(std::string_view request) {
  const Language* say = &language_of("en");
  try {
    const Origin origin{"playground", {}};
    Json json = parse_json(request, origin.file);
    const Field field(json, origin);
    say = &language_of(field.member("language").text());
    return "{" + Request(field, *say).answer() + "}";
  } catch (const std::exception& failure) {
    return compact(
        Json::object().set("error", Json::string(printable((*say)(problem_of(failure))))));
  }
}

}  // namespace perceptrace
