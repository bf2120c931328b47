# The tests of the tables and the generator. They need no tensor and no protocol.
set(half ${CMAKE_CURRENT_SOURCE_DIR})
list(APPEND test_environment KERNTAB_PROGRAM=kerntab-gen)

foreach(label table session dispatch)
  kerntab_test_folder(${label})
endforeach()
kerntab_add_kernels(linked_kernels HEADER linked/kernels.hpp SESSION linking::Logged linking::Recorder SHARDS 3)
set_target_properties(linked_kernels PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
kerntab_test_folder(linked linked_kernels)
add_subdirectory(dynamic)

# A dangling view often still reads well, so these always run under ASan.
kerntab_test_folder(calls -fsanitize=address)
target_compile_options(calls_tests PRIVATE -fsanitize=address)
set_property(TEST calls APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_stack_use_after_return=1)

# Scripts compile these in their own ways. Building them here shows that they are otherwise valid.
add_library(compile_checks OBJECT table/compile_errors.cpp table/mistakes.cpp table/machine_code.cpp
            dispatch/compile_errors.cpp dynamic/compile_errors.cpp)
target_link_libraries(compile_checks PRIVATE kerntab::core)
foreach(label table dispatch dynamic)
  kerntab_error_test(${label}.compile_errors ${label} ${label}/compile_errors.cpp)
endforeach()
kerntab_error_test(table.mistakes table table/mistakes.cpp)
kerntab_test(table.machine_code table ${KERNTAB_PYTHON} ${PROJECT_SOURCE_DIR}/tests/support/machine_code.py
             ${half}/table/machine_code.cpp ${compile})

if(TARGET kerntab_tables)
  kerntab_test_folder(codegen kerntab_tables)
  target_sources(codegen_tests PRIVATE ${PROJECT_SOURCE_DIR}/codegen/alone.cpp)
endif()
if(TARGET kerntab::generator)
  foreach(name reading generating families inspecting reference)
    kerntab_script_test(codegen ${name})
  endforeach()
endif()

# The sanitizer build would only repeat the rest.
if(CMAKE_BUILD_TYPE STREQUAL Debug)
  return()
endif()
if(TARGET kerntab::generator)
  kerntab_script_test(calls random_tables)
endif()
kerntab_script_test(linked trimming)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  kerntab_script_test(dispatch levels)
  kerntab_script_test(dispatch sealed)
endif()
if(KERNTAB_BUILD_EXAMPLES)
  kerntab_script_test(examples output)
  kerntab_script_test(examples inference)
endif()
if(pybind11_FOUND)
  pybind11_add_module(toys NO_EXTRAS python/toys.cpp)
  target_link_libraries(toys PRIVATE kerntab::python)
  kerntab_script_test(python modules)
endif()
