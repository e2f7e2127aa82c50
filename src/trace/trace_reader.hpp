// Reads a JSON trace an event at a time, whatever its layout, so that its size does not matter.
#pragma once

#include <optional>

#include "json/field.hpp"
#include "json/json_reader.hpp"

namespace perceptrace {

class TraceReader {
 public:
  TraceReader(ByteSource source, const std::string& file);

  /// The next event. After the last, it checks the rest of the file and gives nothing.
  std::optional<Json> next();
  /// Steps over the next event if it is, byte for byte, the one that `other` has just read.
  bool skip_twin_of(const TraceReader& other);

  /// The members other than `events`: those read so far, which at the end is all of them.
  Field header() { return {header_, origin_}; }
  const Origin& origin() const { return origin_; }

 private:
  /// Reads members up to the events or the end of the file.
  void read_members();
  bool at_event();

  JsonReader reader_;
  Origin origin_;
  Json header_ = Json::object();
  enum class State { before, first_event, between_events, at_event, after } state_ = State::before;
};

}  // namespace perceptrace
