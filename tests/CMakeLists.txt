# The system's Python is the one that sees the system's NumPy.
find_program(KERNTAB_PYTHON python3 HINTS /usr/bin REQUIRED)

# Many tests instantiate every row; optimising them would take minutes and check nothing more.
add_compile_options(-O0)

add_library(test_main STATIC support/main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest kerntab::core Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(test_main PUBLIC . tables secure)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

set(compile ${CMAKE_CXX_COMPILER} -std=c++20 -I${PROJECT_SOURCE_DIR}/include
    "-I$<JOIN:$<TARGET_PROPERTY:Boost::headers,INTERFACE_INCLUDE_DIRECTORIES>, -I>")
list(JOIN compile "' '" compile_words)
set(test_environment KERNTAB_SHARED_DATA=${KERNTAB_SHARED_DATA} KERNTAB_BUILD=${PROJECT_BINARY_DIR}
    "KERNTAB_COMPILE='${compile_words}'" PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}:${CMAKE_CURRENT_SOURCE_DIR}/tables:${CMAKE_CURRENT_SOURCE_DIR}/secure:${PROJECT_SOURCE_DIR}/scripts
    PYTHONDONTWRITEBYTECODE=1)

# The folder whose subfolders hold the tests that are being added. Its name is a label of each.
set(half ${CMAKE_CURRENT_SOURCE_DIR})

set(KERNTAB_TESTS_LEFT_OUT "" CACHE STRING "Tests that this build neither builds nor runs, since another does")

function(kerntab_test name label)
  cmake_path(GET half FILENAME half_name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS "${label};${half_name}" TIMEOUT 300 ENVIRONMENT "${test_environment}")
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
  kerntab_skippable_test(${label}.${name} ${label} ${KERNTAB_PYTHON} ${half}/${label}/${name}_test.py)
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

function(kerntab_error_test name label file)
  kerntab_test(${name} ${label} ${KERNTAB_PYTHON} ${PROJECT_SOURCE_DIR}/tests/support/compile_errors.py ${half}/${file} ${compile})
endfunction()

add_subdirectory(tables)
kerntab_test(docs.snippets docs ${KERNTAB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/support/snippets.py)
if(NOT TARGET kerntab::kerntab)
  return()
endif()
add_subdirectory(secure)

# These take both halves as a user gets them. The sanitizer build would only repeat them.
if(KERNTAB_INSTALL AND TARGET kerntab::program AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
  if(TARGET kerntab::encoding)
    add_subdirectory(compatibility)
  endif()
  foreach(name blas cost flags public_parts)
    kerntab_script_test(builds ${name})
  endforeach()
  kerntab_script_test(package sources)
  kerntab_script_test(package installed)
  if(KERNTAB_BUILD_EXAMPLES)
    kerntab_script_test(docs commands)
    # Both write CMake's record of what was installed.
    set_tests_properties(package.installed docs.commands PROPERTIES RESOURCE_LOCK install)
  endif()
endif()

if(TARGET kerntab::net)
  # For the linter; tests build them in their own ways.
  add_library(every_part OBJECT EXCLUDE_FROM_ALL package/consumer/every_part.cpp package/consumer/ready_compiled.cpp
              builds/every_header.cpp)
  target_link_libraries(every_part PRIVATE kerntab::net)
endif()
