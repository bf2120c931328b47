add_library(fuzz_targets STATIC targets.cpp)
target_include_directories(fuzz_targets PUBLIC .. ../.. PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_targets PUBLIC kerntab::encoding kerntab_tables)
if(TARGET kerntab_commands)
  target_link_libraries(fuzz_targets PUBLIC kerntab_commands)
  target_compile_definitions(fuzz_targets PRIVATE WITH_COMPILED_ROWS)
else()
  target_sources(fuzz_targets INTERFACE ${PROJECT_SOURCE_DIR}/codegen/alone.cpp)
endif()

add_executable(fuzz_tests replay_test.cpp)
target_link_libraries(fuzz_tests PRIVATE test_main fuzz_targets)
target_compile_definitions(fuzz_tests PRIVATE INPUT_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/inputs")
kerntab_test(fuzz fuzz fuzz_tests)

# Only the fuzz preset can link this.
add_executable(fuzzer EXCLUDE_FROM_ALL libfuzzer.cpp)
target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
if(CMAKE_CXX_FLAGS_DEBUG MATCHES fuzzer)
  # Tracing only hands values on, and would take most of the build.
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/src/rows/math_trace.cpp TARGET_DIRECTORY kerntab_math_compiled
               PROPERTY COMPILE_OPTIONS -O0 -fno-sanitize=all -g0)
endif()
