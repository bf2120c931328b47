find_package(doctest CONFIG REQUIRED)
# The system's Python is the one that sees the system's NumPy.
find_program(KERNTAB_PYTHON python3 HINTS /usr/bin REQUIRED)

# Many tests instantiate every row; optimising them would take minutes and check nothing more.
add_compile_options(-O0)

add_library(test_main STATIC support/main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest kerntab::kerntab)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

set(compile ${CMAKE_CXX_COMPILER} -std=c++20 -I${PROJECT_SOURCE_DIR}/include
    "-I$<JOIN:$<TARGET_PROPERTY:Boost::headers,INTERFACE_INCLUDE_DIRECTORIES>, -I>")
list(JOIN compile "' '" compile_words)
set(test_environment KERNTAB_SHARED_DATA=${KERNTAB_SHARED_DATA} KERNTAB_BUILD=${PROJECT_BINARY_DIR}
    "KERNTAB_COMPILE='${compile_words}'" PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}:${PROJECT_SOURCE_DIR}/scripts
    PYTHONDONTWRITEBYTECODE=1)

set(KERNTAB_TESTS_LEFT_OUT "" CACHE STRING "Tests that this build neither builds nor runs, since another does")

function(kerntab_test name label)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 300 ENVIRONMENT "${test_environment}")
  if(name IN_LIST KERNTAB_TESTS_LEFT_OUT)
    set_tests_properties(${name} PROPERTIES DISABLED ON)
    foreach(target ${name}_tests ${name}_targets)
      if(TARGET ${target})
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
      endif()
    endforeach()
  endif()
endfunction()

function(kerntab_skippable_test name label)
  kerntab_test(${name} ${label} ${KERNTAB_PYTHON} ${PROJECT_SOURCE_DIR}/tests/support/skippable.py ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

function(kerntab_script_test label name)
  kerntab_skippable_test(${label}.${name} ${label} ${KERNTAB_PYTHON} ${PROJECT_SOURCE_DIR}/tests/${label}/${name}_test.py)
endfunction()

# One program for each folder, which is also its CTest label.
function(kerntab_test_folder label)
  file(GLOB sources CONFIGURE_DEPENDS ${label}/*_test.cpp)
  add_executable(${label}_tests ${sources})
  target_link_libraries(${label}_tests PRIVATE test_main ${ARGN})
  # A folder's files instantiate much the same templates, so they are compiled and linted together.
  set_target_properties(${label}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  kerntab_test(${label} ${label} ${label}_tests --test-suite-exclude=reference)
endfunction()

add_library(test_model STATIC support/model.cpp)
target_link_libraries(test_model PUBLIC test_main)

kerntab_test_folder(table)
kerntab_test_folder(session)
kerntab_add_kernels(linked_kernels HEADER linked/kernels.hpp SESSION linking::Logged linking::Recorder SHARDS 3)
set_target_properties(linked_kernels PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
kerntab_test_folder(linked linked_kernels)
kerntab_test_folder(tensor test_model)
target_compile_options(tensor_tests PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)  # The copy loops as users get them.
kerntab_test_folder(values)
kerntab_test_folder(dispatch)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
  kerntab_script_test(dispatch levels)
endif()

# Scripts compile these in their own ways. Building them here shows that they are otherwise valid.
add_library(compile_checks OBJECT table/compile_errors.cpp table/mistakes.cpp ops/compile_errors.cpp dynamic/compile_errors.cpp
            dispatch/compile_errors.cpp extension/compile_errors.cpp table/machine_code.cpp)
target_link_libraries(compile_checks PRIVATE kerntab::kerntab)
foreach(label table dispatch dynamic ops extension)
  kerntab_test(${label}.compile_errors ${label} ${KERNTAB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/support/compile_errors.py
               ${CMAKE_CURRENT_SOURCE_DIR}/${label}/compile_errors.cpp ${compile})
endforeach()
kerntab_test(table.mistakes table ${KERNTAB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/support/compile_errors.py
             ${CMAKE_CURRENT_SOURCE_DIR}/table/mistakes.cpp ${compile})
kerntab_test(table.machine_code table ${KERNTAB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/support/machine_code.py
             ${CMAKE_CURRENT_SOURCE_DIR}/table/machine_code.cpp ${compile})

add_subdirectory(dynamic)

find_package(Eigen3 3.4 CONFIG QUIET)
if(TARGET kerntab::encoding AND Eigen3_FOUND)
  kerntab_test_folder(extension kerntab::encoding Eigen3::Eigen)
  target_include_directories(extension_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
  target_compile_definitions(extension_tests PRIVATE GOLDEN_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/compatibility/values")
else()
  message(STATUS "kerntab: the extension tests need msgpack-cxx and Eigen 3.4, so they are left out")
endif()

if(TARGET kerntab::encoding)
  kerntab_test_folder(net kerntab::encoding)
  add_subdirectory(fuzz)
endif()

kerntab_test(docs.snippets docs ${KERNTAB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/support/snippets.py)

# The rest needs the program, and the rows that are compiled for it.
if(NOT TARGET kerntab::program)
  return()
endif()

kerntab_test_folder(ops test_model kerntab_commands)
kerntab_skippable_test(ops.reference ops $<TARGET_FILE:ops_tests> --test-suite=reference)
# It calls every row typed, boxed and traced, so it tests those layers too.
set_tests_properties(ops PROPERTIES LABELS "ops;dynamic;program")
target_sources(ops_tests PRIVATE ops/other_ways.cpp)

kerntab_test_folder(program kerntab_commands)
kerntab_script_test(program files)
kerntab_script_test(program secrets)
foreach(suite Commands Reference)
  kerntab_skippable_test(program.${suite} program ${KERNTAB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/program/command_test.py
                         ${suite} $<TARGET_FILE:kerntab_program>)
endforeach()

foreach(name rows aes accuracy errors formulas indexing privacy refusals)
  kerntab_script_test(maths ${name})
endforeach()

add_subdirectory(codegen)

if(TARGET kerntab::encoding)
  kerntab_test_folder(maths kerntab::encoding kerntab::math_compiled)
endif()

if(TARGET kerntab::net)
  kerntab_script_test(maths jobs)
  kerntab_script_test(net parties)
  kerntab_script_test(net reference)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # The program again, with the transport and the party's loop under ThreadSanitizer.
    add_executable(net.tsan_targets ${PROJECT_SOURCE_DIR}/src/commands/party_command.cpp ${PROJECT_SOURCE_DIR}/src/net/grpc_transport.cpp
                   ${PROJECT_SOURCE_DIR}/src/party/run_party.cpp $<TARGET_OBJECTS:kerntab_main> $<TARGET_OBJECTS:kerntab_program_options>)
    target_link_libraries(net.tsan_targets PRIVATE kerntab_commands kerntab::math_compiled kerntab::net -fsanitize=thread)
    target_compile_options(net.tsan_targets PRIVATE -fsanitize=thread)
    set_target_properties(net.tsan_targets PROPERTIES OUTPUT_NAME kerntab RUNTIME_OUTPUT_DIRECTORY tsan EXPORT_COMPILE_COMMANDS OFF)
    kerntab_test(net.tsan net env KERNTAB_BUILD=${CMAKE_CURRENT_BINARY_DIR}/tsan TSAN_OPTIONS=ignore_noninstrumented_modules=1
                 ${KERNTAB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/net/parties_test.py Failing)
  endif()
  # For the linter; tests build them in their own ways.
  add_library(every_part OBJECT EXCLUDE_FROM_ALL package/consumer/every_part.cpp package/consumer/ready_compiled.cpp
              builds/every_header.cpp)
  target_link_libraries(every_part PRIVATE kerntab::net kerntab::math)
else()
  message(STATUS "kerntab: the net tests need gRPC, so they are left out")
endif()

# The sanitizer build would only repeat these.
if(KERNTAB_INSTALL AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
  kerntab_script_test(program limits)  # A sanitizer needs more address space than its cap.
  if(TARGET kerntab::encoding)
    add_subdirectory(compatibility)
  endif()
  foreach(name cost flags public_parts)
    kerntab_script_test(builds ${name})
  endforeach()
  kerntab_script_test(package sources)
  kerntab_script_test(package installed)
  set_tests_properties(package.installed PROPERTIES LABELS "package;codegen")
  if(KERNTAB_BUILD_EXAMPLES)
    kerntab_script_test(docs commands)
    # Both write CMake's record of what was installed.
    set_tests_properties(package.installed docs.commands PROPERTIES RESOURCE_LOCK install)
  endif()
endif()

if(TARGET kerntab_native)
  kerntab_script_test(python package)
  kerntab_script_test(python onnx)
endif()

if(KERNTAB_BUILD_EXAMPLES)
  kerntab_test(examples.output examples ${KERNTAB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/examples/output_test.py
               ${PROJECT_BINARY_DIR}/examples)
  kerntab_script_test(examples inference)
  if(TARGET kerntab_secrets)
    pybind11_add_module(toys NO_EXTRAS python/toys.cpp)
    target_link_libraries(toys PRIVATE kerntab::python)
    kerntab_script_test(python modules)
  endif()
  if(TARGET slice_npy)
    kerntab_skippable_test(examples.slice_npy examples ${KERNTAB_PYTHON}
                           ${CMAKE_CURRENT_SOURCE_DIR}/examples/slice_npy_test.py $<TARGET_FILE:slice_npy>)
  endif()
endif()
