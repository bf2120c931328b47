# The tests of the tensors and secrets.
set(half ${CMAKE_CURRENT_SOURCE_DIR})
link_libraries(kerntab::kerntab)

add_library(test_model STATIC ../support/model.cpp)
target_link_libraries(test_model PUBLIC test_main)

kerntab_test_folder(tensor test_model)
target_compile_options(tensor_tests PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)  # The copy loops as users get them.
kerntab_test_folder(values)

# Scripts compile these in their own ways. Building them here shows that they are otherwise valid.
add_library(secure_checks OBJECT ops/compile_errors.cpp ops/machine_code.cpp extension/compile_errors.cpp)
add_library(linking_checks OBJECT EXCLUDE_FROM_ALL linking/main.cpp linking/table.cpp)
foreach(label ops extension)
  kerntab_error_test(${label}.compile_errors ${label} ${label}/compile_errors.cpp)
endforeach()
kerntab_test(ops.machine_code ops ${KERNTAB_PYTHON} ${PROJECT_SOURCE_DIR}/tests/support/machine_code.py
             ${half}/ops/machine_code.cpp ${compile})
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  kerntab_test(linking linking ${KERNTAB_PYTHON} ${half}/linking/linking_test.py ${compile})
endif()

find_package(Eigen3 3.4 CONFIG QUIET)
if(TARGET kerntab::encoding AND Eigen3_FOUND)
  kerntab_test_folder(extension kerntab::encoding Eigen3::Eigen)
  target_include_directories(extension_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples/secure)
  target_compile_definitions(extension_tests PRIVATE GOLDEN_FOLDER="${PROJECT_SOURCE_DIR}/tests/compatibility/values")
else()
  message(STATUS "kerntab: left out the extension tests, which need msgpack-cxx and Eigen 3.4")
endif()

if(TARGET kerntab::encoding)
  kerntab_test_folder(net kerntab::encoding)
  if(TARGET kerntab_tables)
    add_subdirectory(fuzz)
  endif()
endif()

# The rest needs the program, and the rows that are compiled for it.
if(NOT TARGET kerntab::program)
  return()
endif()

kerntab_test_folder(ops test_model kerntab_commands)
kerntab_skippable_test(ops.reference ops $<TARGET_FILE:ops_tests> --test-suite=reference)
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
                   ${PROJECT_SOURCE_DIR}/src/party/run_party.cpp ${PROJECT_SOURCE_DIR}/src/party/settings.cpp
                   $<TARGET_OBJECTS:kerntab_main> $<TARGET_OBJECTS:kerntab_program_options>)
    target_link_libraries(net.tsan_targets PRIVATE kerntab_commands kerntab::math_compiled kerntab::net -fsanitize=thread)
    target_compile_options(net.tsan_targets PRIVATE -fsanitize=thread)
    set_target_properties(net.tsan_targets PROPERTIES OUTPUT_NAME kerntab RUNTIME_OUTPUT_DIRECTORY tsan EXPORT_COMPILE_COMMANDS OFF)
    kerntab_test(net.tsan net env KERNTAB_BUILD=${CMAKE_CURRENT_BINARY_DIR}/tsan TSAN_OPTIONS=ignore_noninstrumented_modules=1
                 ${KERNTAB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/net/parties_test.py Failing)
  endif()
else()
  message(STATUS "kerntab: left out the net tests, for lack of gRPC")
endif()

# The sanitizer build would only repeat these, and needs more address space than `limits` allows.
if(NOT CMAKE_BUILD_TYPE STREQUAL Debug)
  kerntab_script_test(program limits)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    kerntab_script_test(tensor levels)
  endif()
endif()

if(TARGET kerntab_native)
  kerntab_script_test(python package)
  kerntab_script_test(python onnx)
  kerntab_script_test(python leaks)
  kerntab_script_test(python numbers)
endif()

if(KERNTAB_BUILD_EXAMPLES)
  kerntab_script_test(examples secrets)
  if(TARGET kerntab_secrets)
    kerntab_script_test(python builtin)
  endif()
  if(TARGET slice_npy)
    kerntab_skippable_test(examples.slice_npy examples ${KERNTAB_PYTHON} ${half}/examples/slice_npy_test.py $<TARGET_FILE:slice_npy>)
  endif()
endif()
