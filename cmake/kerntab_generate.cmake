# kerntab_generate(<target> OUTPUT <header>
#   [TABLES <file>...] [PROGRAMS <file>...] [FROM <registry>]
#   [NAMESPACE <name>] [NAME <registry>] [INCLUDES <header>...] [KERNELS <header>...]
#   [USING <namespace>...] [TYPES <name=type>...] [OPS <name=type>...])
#
# Runs `kerntab gen`, or `kerntab select` when there are PROGRAMS, whenever an input, an option or
# the program changes. <target> can then include <header>. Call it in the
# directory that made <target>. A cross build runs KERNTAB_HOST_PROGRAM, which it looks for on the path.
function(kerntab_generate target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT;FROM;NAMESPACE;NAME"
                        "TABLES;PROGRAMS;INCLUDES;KERNELS;USING;TYPES;OPS")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "kerntab_generate: cannot use: ${arg_UNPARSED_ARGUMENTS} ${arg_KEYWORDS_MISSING_VALUES}")
  elseif(NOT TARGET ${target} OR NOT arg_OUTPUT)
    message(FATAL_ERROR "kerntab_generate: give an existing target, then OUTPUT and the name of a header")
  endif()
  if(CMAKE_CROSSCOMPILING OR KERNTAB_HOST_PROGRAM)
    find_program(KERNTAB_HOST_PROGRAM NAMES kerntab kerntab-gen NO_CMAKE_PATH NO_CMAKE_FIND_ROOT_PATH)
    if(NOT KERNTAB_HOST_PROGRAM)
      message(FATAL_ERROR "kerntab_generate: a cross build needs a kerntab or kerntab-gen that runs on the host. "
                          "Build one there, and name it with -DKERNTAB_HOST_PROGRAM=<path>")
    endif()
    set(program ${KERNTAB_HOST_PROGRAM})
  elseif(arg_TABLES AND TARGET kerntab::generator)  # Only the whole program has the library's own rows.
    set(program kerntab::generator)
  elseif(TARGET kerntab::program)
    set(program kerntab::program)
  else()
    message(FATAL_ERROR "kerntab_generate needs the kerntab program: build kerntab with KERNTAB_BUILD_PROGRAM=ON or, "
                        "for TABLES of your own, with KERNTAB_BUILD_GENERATOR=ON")
  endif()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/kerntab_generated/${target})
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY ${folder} OUTPUT_VARIABLE header)
  if(IS_ABSOLUTE ${arg_OUTPUT})
    cmake_path(GET header PARENT_PATH folder)
  endif()

  set(inputs)
  foreach(list TABLES PROGRAMS)
    set(paths)
    foreach(path IN LISTS arg_${list})
      cmake_path(ABSOLUTE_PATH path)
      list(APPEND paths ${path})
    endforeach()
    set(arg_${list} ${paths})
    list(APPEND inputs ${paths})
  endforeach()

  set(keywords FROM NAMESPACE NAME INCLUDES KERNELS USING TYPES OPS)
  set(flags from namespace name include kernels using type op)
  if(arg_PROGRAMS)
    set(command select ${arg_PROGRAMS})
    list(APPEND keywords TABLES)
    list(APPEND flags table)
  else()
    set(command gen ${arg_TABLES})
  endif()
  foreach(keyword flag IN ZIP_LISTS keywords flags)
    foreach(value IN LISTS arg_${keyword})
      list(APPEND command --${flag} ${value})
    endforeach()
  endforeach()

  add_custom_command(OUTPUT ${header} COMMAND ${program} ${command} --out ${header}
                     DEPENDS ${program} ${inputs} COMMENT "Generating ${arg_OUTPUT}" VERBATIM)
  target_sources(${target} PRIVATE ${header})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${folder}> $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
endfunction()
