// The command line's grammar. CLI11 is slow to compile, so this is its only user.
#pragma once

#include "cli/commands.hpp"

namespace perceptrace {

/// Fills in the options and runs the command that the arguments name.
Status dispatch(std::vector<std::string> arguments, Options& options);

}  // namespace perceptrace
