cmake_minimum_required(VERSION 3.22)
project(kerntab VERSION 0.1.0 DESCRIPTION "Typed kernel tables for C++20" LANGUAGES CXX)

option(KERNTAB_CORE_ONLY "Define only kerntab::core, which needs nothing but Boost's headers" OFF)
option(KERNTAB_BUILD_PROGRAM "Build the kerntab program, which the tests also need" ${PROJECT_IS_TOP_LEVEL})
option(KERNTAB_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(KERNTAB_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(KERNTAB_BUILD_BENCHMARKS "Build the benchmarks, if Google Benchmark is installed" ${PROJECT_IS_TOP_LEVEL})
option(KERNTAB_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/kerntab_generate.cmake)

find_package(Boost 1.74 CONFIG REQUIRED)

add_library(kerntab_core INTERFACE)
add_library(kerntab::core ALIAS kerntab_core)
target_include_directories(kerntab_core INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(kerntab_core INTERFACE cxx_std_20)
target_link_libraries(kerntab_core INTERFACE Boost::headers)

if(KERNTAB_CORE_ONLY)
  if(KERNTAB_INSTALL)
    include(cmake/install.cmake)
  endif()
  return()
endif()

find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)

add_library(kerntab_kerntab INTERFACE)
add_library(kerntab::kerntab ALIAS kerntab_kerntab)
target_link_libraries(kerntab_kerntab INTERFACE kerntab::core OpenSSL::Crypto Threads::Threads ${CMAKE_DL_LIBS})

# Everything below is the project's own code, and its settings do not reach users' targets.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-Wall -Wextra -Wpedantic)
set(KERNTAB_SHARED_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH
    "Reference data; the tests and benchmarks that read it are skipped when it is absent")

if(KERNTAB_BUILD_PROGRAM OR KERNTAB_BUILD_TESTS)
  add_subdirectory(codegen)
endif()
if(KERNTAB_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(KERNTAB_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(KERNTAB_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(KERNTAB_INSTALL)
  include(cmake/install.cmake)
endif()
