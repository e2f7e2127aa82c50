// Catch2 version 2 has its main() compiled here. Version 3 brings its own.
#define CATCH_CONFIG_MAIN
#include "catch.hpp"
