// The error for input that can be read in more than one way.
#pragma once

#include "message/message.hpp"

namespace perceptrace {

class Doubt : public Error {
 public:
  /// One way to read it, and the option that chooses that way: --header 2.
  struct Reading {
    Message meaning;
    std::string option;
    std::string value;
  };

  template <class Place>
  Doubt(const Place& place, const Message& problem, std::vector<Reading> ways)
      : Error(place, problem), readings(std::move(ways)) {}

  std::vector<Reading> readings;
};

}  // namespace perceptrace
