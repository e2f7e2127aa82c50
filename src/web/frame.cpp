#include "web/frame.hpp"

#include "lesson/course.hpp"
#include "web/controls.hpp"

namespace perceptrace {

std::string top_bar(const Language& say) {
  std::string lessons =
      "<option id='own' value='' hidden>" + escape_markup(say("play.own")) + "</option>";
  std::string last_part;
  for (const auto& [name, part, is_core] : course()) {
    if (part != std::exchange(last_part, part))
      lessons += "<optgroup label='" + escape_markup(say("course." + part)) + "'>";
    lessons += option(name, built_in_title(name).in(say.code()) + (is_core ? " ★" : ""));
  }
  std::string languages;
  for (const std::string& code : Language::codes())
    languages += option(code, Language(code)("play.language_name"));
  return "<strong>" + escape_markup(say("play.name")) + "</strong>" +
         labelled(say("play.lesson"), "<select id='lesson'>" + lessons + "</select>") +
         labelled(say("play.language"), "<select id='language'>" + languages + "</select>") +
         "<span id='busy' hidden data-cancelled='" + escape_markup(say("play.cancelled")) +
         "' data-bad-link='" + escape_markup(say("play.bad_link")) + "'>" +
         escape_markup(say("play.running")) + " " + button("id='cancel'", say("play.cancel")) +
         "</span>";
}

std::string drawers(const Language& say) {
  const auto area = [&](const std::string& id, const char* label) {
    return "<textarea id='" + id + "' rows='8' wrap='off' spellcheck='false' aria-label='" +
           escape_markup(say(label)) + "'></textarea>";
  };
  const auto hint = [](const std::string& words) {
    return "<p class='hint'>" + escape_markup(words) + "</p>";
  };
  const auto opener = [&](const std::string& id) {
    return labelled(say("play.open"), "<input type='file' id='" + id + "'>");
  };
  std::string table =
      hint(say("play.table_hint")) + area("table-text", "play.table") + opener("table-file");
  table += labelled(say("play.encoding"), "<select id='encoding'>" + option("utf-8", "utf-8") +
                                              option("gbk", "gbk") + option("utf-16", "utf-16") +
                                              option("cp1252", "cp1252") + "</select>");
  for (const std::string name :
       {"target", "inputs", "positive", "negative", "header", "id", "classes", "test"}) {
    table += labelled(say("play." + name),
                      "<input id='" + name + "' placeholder='--" + name + "' data-option>");
  }
  table +=
      labelled(say("play.skip_missing"), "<input type='checkbox' id='skip-missing' data-option>") +
      labelled(say("play.more_options"),
               "<input id='more' placeholder='--set hidden=8' data-option>") +
      button("id='use-table'", say("play.use_table"));
  std::string downloads;
  for (const auto& [kind, key] : {std::pair<std::string, const char*>("lesson", "play.get_lesson"),
                                  {"trace", "play.get_trace"},
                                  {"table", "play.get_table"},
                                  {"figure", "play.get_figure"}})
    downloads += button("data-download='" + kind + "'", "↓ " + say(key));
  return drawer("exercise", say("heading.try"),
                hint(say("play.options_hint")) +
                    "<input id='options' spellcheck='false' placeholder='--set rate=0.05' "
                    "aria-label='" +
                    escape_markup(say("heading.try")) + "'>" +
                    button("id='use-options'", say("play.use_options"))) +
         drawer("own-table", say("play.table"), table) +
         drawer("editor", say("play.edit"),
                area("lesson-text", "play.edit") + opener("lesson-file") +
                    button("id='apply'", say("play.apply"))) +
         drawer("homework", say("play.homework"),
                hint(say("play.homework_hint", "epoch, row, z, y, error, w1, w2, …, b")) +
                    area("homework-text", "play.homework") +
                    button("id='check'", say("play.check")) +
                    "<pre id='marks' role='status'></pre>") +
         drawer("sharing", say("play.share"),
                button("id='share'", say("play.link")) +
                    "<input id='link' readonly hidden aria-label='" +
                    escape_markup(say("play.link")) + "'><div class='row'>" + downloads + "</div>");
}

}  // namespace perceptrace
