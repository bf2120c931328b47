# A user's project, which gets kerntab in one of three ways.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(WAY STREQUAL find_package)
  # [find_package]
  find_package(kerntab 0.4 REQUIRED COMPONENTS ${PARTS})
  # [find_package]
elseif(WAY STREQUAL add_subdirectory)
  add_subdirectory(${LOCATION} kerntab)
else()
  # [FetchContent]
  include(FetchContent)
  FetchContent_Declare(kerntab GIT_REPOSITORY ${LOCATION} GIT_TAG main)
  FetchContent_MakeAvailable(kerntab)
  # [FetchContent]
endif()

add_executable(app ${SOURCE})
list(TRANSFORM PARTS PREPEND kerntab:: OUTPUT_VARIABLE targets)
target_link_libraries(app PRIVATE ${targets})
