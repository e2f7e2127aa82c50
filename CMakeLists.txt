cmake_minimum_required(VERSION 3.22)
project(perceptrace VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "A step-by-step neuron simulator with exact numbers")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(CMAKE_UNITY_BUILD "Compile each folder as one file, which is much quicker from scratch" ON)
option(PERCEPTRACE_WERROR "Treat warnings as errors" OFF)
# A fused multiply-add would round differently from one machine to the next.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -ffp-contract=off
                    $<$<BOOL:${PERCEPTRACE_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC bug 105329: it fires on any "literal" + std::string.
endif()

option(PERCEPTRACE_SANITIZE "Build with ASan and UBSan, and build the fuzzers (Clang only)" OFF)
if(PERCEPTRACE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     lessons/*.json lessons/course.txt src/message/*.json src/cli/starter.json
     src/format/*.css src/output/*.css src/output/*.js)
string(REPLACE ";" "," embedded_list "${embedded}")
add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DFILES=${embedded_list} -DOUTPUT=${PROJECT_BINARY_DIR}/embedded.cpp
          -P cmake/embed.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  DEPENDS ${embedded} cmake/embed.cmake
  VERBATIM)
set_source_files_properties(${PROJECT_BINARY_DIR}/embedded.cpp
                            PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

file(GLOB engine_sources CONFIGURE_DEPENDS src/*/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "/src/(cli|web)/[^/]*$")
list(APPEND engine_sources ${PROJECT_BINARY_DIR}/embedded.cpp)
file(GLOB web_sources CONFIGURE_DEPENDS src/web/*.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
include(cmake/build_speed.cmake)
if(EMSCRIPTEN)
  include(cmake/playground.cmake)
  return()
endif()

find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(Iconv REQUIRED)
find_package(Threads REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

add_library(engine STATIC ${engine_sources})
target_include_directories(engine PUBLIC src)
target_link_libraries(engine PUBLIC Boost::headers PRIVATE fmt::fmt nlohmann_json::nlohmann_json
                      Iconv::Iconv Threads::Threads ${UTF8PROC_LIBRARY})
target_include_directories(engine SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})

# Not linked into anything here. It lets the compiler and clang-tidy check the playground's code.
add_library(web OBJECT EXCLUDE_FROM_ALL ${web_sources})
target_link_libraries(web PRIVATE engine)

add_executable(perceptrace ${cli_sources})
target_link_libraries(perceptrace PRIVATE engine CLI11::CLI11)
# These files do no heavy work, and compile much sooner with less optimisation.
target_compile_options(perceptrace PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(perceptrace PRIVATE PERCEPTRACE_VERSION="${PROJECT_VERSION}")

set_target_properties(engine web perceptrace PROPERTIES UNITY_BUILD_MODE GROUP)

if(PERCEPTRACE_SANITIZE)
  foreach(reader lesson formula trace table submission)
    add_executable(fuzz_${reader} tests/fuzz/${reader}.cpp)
    target_link_libraries(fuzz_${reader} PRIVATE engine -fsanitize=fuzzer)
  endforeach()
endif()

include(cmake/packaging.cmake)

find_package(Catch2 QUIET)
find_program(PYTEST NAMES pytest-3 pytest)
if(Catch2_FOUND AND PYTEST)
  enable_testing()
  add_subdirectory(tests)
else()
  message(STATUS "The tests need Catch2 and pytest, so they are left out")
endif()
