find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json 3.9 CONFIG REQUIRED)

# Files that include the same heavy headers are compiled, and linted, as one.
function(kerntab_unit target level)
  add_library(${target} OBJECT ${ARGN})
  target_include_directories(${target} PRIVATE .)
  target_link_libraries(${target} PRIVATE kerntab::kerntab)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:${level}>)
endfunction()

file(GLOB table_sources CONFIGURE_DEPENDS tables/*.cpp)
kerntab_unit(kerntab_tables -O2 ${table_sources} output.cpp table_commands.cpp)
target_link_libraries(kerntab_tables PRIVATE nlohmann_json::nlohmann_json)

file(READ tables/matrix_page.html page)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS tables/matrix_page.html)
file(CONFIGURE OUTPUT matrix_page.hpp @ONLY CONTENT
     "#include <string_view>\ninline constexpr std::string_view matrix_page = R\"page(@page@)page\";\n")
target_include_directories(kerntab_tables PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The built-in rows are compiled for run-time use once, here. Higher levels take minutes longer on
# several hundred rows.
kerntab_unit(kerntab_reading -O2 builtin_text.cpp program_commands.cpp plain_transfers.cpp results.cpp)
kerntab_unit(kerntab_running -O1 builtin_running.cpp)
kerntab_unit(kerntab_lowering -O0 builtin_lowering.cpp builtin_rows.cpp)

kerntab_unit(kerntab_options -O0 main.cpp program_options.cpp table_options.cpp)
target_link_libraries(kerntab_options PRIVATE CLI11::CLI11)
target_compile_definitions(kerntab_options PRIVATE KERNTAB_PROGRAM_VERSION="${PROJECT_VERSION}")

kerntab_unit(kerntab_handover -O0 party_handover.cpp)

# The linker keeps the first copy of an inline function, so the best optimised come first.
set(objects reading tables running lowering)
list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:kerntab_\\0>")

add_executable(kerntab_program ${objects} $<TARGET_OBJECTS:kerntab_options> $<TARGET_OBJECTS:kerntab_handover>)
add_executable(kerntab::program ALIAS kerntab_program)
target_link_libraries(kerntab_program PRIVATE kerntab::kerntab)
set_target_properties(kerntab_program PROPERTIES OUTPUT_NAME kerntab RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(TARGET kerntab::net)
  kerntab_unit(kerntab_party -O1 party_command.cpp)
  target_link_libraries(kerntab_party PRIVATE kerntab::net)
  list(INSERT objects 3 $<TARGET_OBJECTS:kerntab_party>)
  add_executable(kerntab_net_program ${objects} $<TARGET_OBJECTS:kerntab_options>)
  list(REMOVE_AT objects 3)
  target_link_libraries(kerntab_net_program PRIVATE kerntab::net)
  set_target_properties(kerntab_net_program PROPERTIES OUTPUT_NAME kerntab-net RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

# For the tests.
add_library(kerntab_builtin STATIC EXCLUDE_FROM_ALL ${objects})
target_include_directories(kerntab_builtin INTERFACE .)
target_link_libraries(kerntab_builtin PUBLIC kerntab::kerntab)
