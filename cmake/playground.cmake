# The engine as WebAssembly. scripts/playground runs this build, and puts the result in a page.
# The browser decodes and normalises text.
list(FILTER engine_sources EXCLUDE REGEX "/(decode|unicode)\\.cpp$")
add_executable(engine ${engine_sources} ${web_sources})
target_include_directories(engine PRIVATE src)
target_include_directories(engine SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/include)
target_compile_definitions(engine PRIVATE FMT_HEADER_ONLY)
target_compile_options(engine PRIVATE -fwasm-exceptions)
target_link_options(engine PRIVATE
  -fwasm-exceptions --no-entry "SHELL:--js-library ${PROJECT_SOURCE_DIR}/src/web/bridge.js"
  -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=worker -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH
  -sEXPORTED_FUNCTIONS=_answer,_malloc,_free -sEXPORTED_RUNTIME_METHODS=allocateUTF8,UTF8ToString)
set_target_properties(engine PROPERTIES UNITY_BUILD_MODE GROUP
                      LINK_DEPENDS ${PROJECT_SOURCE_DIR}/src/web/bridge.js)
