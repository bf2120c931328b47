# The `kerntab` program: the generator, the library's own rows, and the commands that run programs.
include_directories(..)

add_library(kerntab_commands STATIC builtin.cpp commands.cpp results.cpp library_rows.cpp)
target_compile_options(kerntab_commands PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
set_target_properties(kerntab_commands PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(kerntab_commands INTERFACE ..)
target_link_libraries(kerntab_commands PUBLIC kerntab_tables kerntab::math_compiled)

add_library(kerntab_program_options OBJECT options.cpp late_threads.cpp)
target_link_libraries(kerntab_program_options PRIVATE kerntab_tables CLI11::CLI11)
target_compile_options(kerntab_program_options PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)

function(kerntab_executable target name)
  add_executable(${target} ${ARGN} $<TARGET_OBJECTS:kerntab_main> $<TARGET_OBJECTS:kerntab_program_options>)
  target_link_libraries(${target} PRIVATE kerntab_commands)
  target_link_options(${target} PRIVATE $<$<CONFIG:Release>:-s>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

kerntab_executable(kerntab_program kerntab party_handover.cpp)
add_executable(kerntab::program ALIAS kerntab_program)

if(TARGET kerntab::net)
  kerntab_executable(kerntab_net_program kerntab-net party_command.cpp)
  target_link_libraries(kerntab_net_program PRIVATE kerntab::net)
  target_compile_options(kerntab_net_program PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endif()
