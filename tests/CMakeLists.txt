file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_compile_options(unit_tests PRIVATE -O0)
set_source_files_properties(unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_compile_definitions(unit_tests PRIVATE PERCEPTRACE_CATCH_V3)
  target_link_libraries(unit_tests PRIVATE Catch2::Catch2WithMain)
else()
  target_link_libraries(unit_tests PRIVATE Catch2::Catch2)
endif()
target_link_libraries(unit_tests PRIVATE engine Boost::headers)
if(PERCEPTRACE_SANITIZE)
  add_test(NAME unit COMMAND unit_tests "~[slow]") # 65,536 proofs take many minutes there.
else()
  add_test(NAME unit COMMAND unit_tests)
endif()

add_executable(schema ../tools/schema.cpp)
set_target_properties(schema PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(schema PRIVATE -O0)
target_link_libraries(schema PRIVATE engine fmt::fmt)
add_test(NAME schema COMMAND schema --check ${PROJECT_SOURCE_DIR}/docs/lesson.schema.json)

add_test(NAME goldens COMMAND perceptrace check WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# Each of these drives the real program.
file(GLOB program_tests CONFIGURE_DEPENDS */test_*.py)
foreach(script IN LISTS program_tests)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND ${PYTEST} -q -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
                       "PERCEPTRACE=$<TARGET_FILE:perceptrace>;PYTHONDONTWRITEBYTECODE=1")
endforeach()
