#include "trace/trace_reader.hpp"

#include "lesson/read_lesson.hpp"
#include "message/limits.hpp"
#include "message/text.hpp"

namespace perceptrace {

TraceReader::TraceReader(ByteSource source, const std::string& file)
    : reader_(std::move(source), file), origin_{file, {}, limits::trace_digits} {
  if (!reader_.accept('{') || reader_.accept('}')) throw Error(file, message("trace.not_a_trace"));
  read_members();
}

void TraceReader::read_members() {
  constexpr std::size_t most_members = 100;
  for (bool more = state_ == State::before || reader_.accept(','); more;
       more = reader_.accept(',')) {
    const Json key = reader_.value();
    if (!key.is(Json::Type::string) || header_.items.size() > most_members) {
      reader_.fail(message("trace.not_a_trace"));
    }
    if (const Json* earlier = header_.find(key.text)) {
      reader_.fail(message("json.repeated_key", shortened(key.text), earlier->line));
    }
    reader_.expect(':');
    if (key.text == "events") {
      reader_.expect('[');
      header_.set("events", key);
      state_ = State::first_event;
      return;
    }
    header_.set(key.text, reader_.value());
    if (key.text == "format") check_format(header().member("format"));
  }
  reader_.expect('}');
  reader_.expect_end();
  if (state_ == State::before || header_.find("format") == nullptr) {
    throw Error(origin_.file, message("trace.not_a_trace"));
  }
}

bool TraceReader::at_event() {
  if (state_ == State::at_event || state_ == State::after) return state_ == State::at_event;
  if (reader_.accept(']')) {
    state_ = State::after;
    read_members();
    return false;
  }
  if (state_ == State::between_events) reader_.expect(',');
  state_ = State::at_event;
  return true;
}

std::optional<Json> TraceReader::next() {
  if (!at_event()) return std::nullopt;
  Json event = reader_.value();
  if (event.find("event") == nullptr) reader_.fail(message("trace.not_an_event"));
  state_ = State::between_events;
  return event;
}

bool TraceReader::skip_twin_of(const TraceReader& other) {
  if (!at_event() || !reader_.accept_text(other.reader_.last_text())) return false;
  state_ = State::between_events;
  return true;
}

}  // namespace perceptrace
