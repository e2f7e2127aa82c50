# Keeps the first build short. Each folder is compiled as one file, so two files in a folder must not
# give different things the same name.
foreach(source IN LISTS engine_sources web_sources cli_sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()

# -O3 takes much longer to compile, so it is kept for the few loops that gain from it.
add_compile_options($<$<CONFIG:Release>:-O2>)
set_source_files_properties(src/number/kernels.cpp src/number/wide_weights.cpp
                            src/message/text.cpp src/working/working.cpp
                            src/kinds/perceptron_player.cpp src/kinds/network_player.cpp
                            src/kinds/multiclass_player.cpp src/kinds/kernel_player.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
