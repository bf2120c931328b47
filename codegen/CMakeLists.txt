# The built-in rows are compiled for run-time use once, here, and the tests share them.
add_library(kerntab_builtin STATIC builtin_running.cpp builtin_lowering.cpp builtin_text.cpp)
target_include_directories(kerntab_builtin PUBLIC .)
target_link_libraries(kerntab_builtin PUBLIC kerntab::kerntab)
if(NOT CMAKE_BUILD_TYPE STREQUAL Debug)
  # Higher levels take minutes longer on several hundred rows.
  set_source_files_properties(builtin_running.cpp PROPERTIES COMPILE_OPTIONS -O1)
  set_source_files_properties(builtin_lowering.cpp main.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

find_package(CLI11 CONFIG REQUIRED)
add_executable(kerntab_program main.cpp commands.cpp results.cpp)
target_link_libraries(kerntab_program PRIVATE kerntab_builtin CLI11::CLI11)
set_target_properties(kerntab_program PROPERTIES OUTPUT_NAME kerntab RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
