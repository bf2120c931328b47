# The compiled part of the library. Each target is built only for a program that links it.
add_compile_options($<$<NOT:$<CONFIG:Debug>>:-O2>)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET default)
set(CMAKE_VISIBILITY_INLINES_HIDDEN OFF)

function(kerntab_library name)
  add_library(kerntab_${name} STATIC EXCLUDE_FROM_ALL ${ARGN})
  add_library(kerntab::${name} ALIAS kerntab_${name})
  target_include_directories(kerntab_${name} PRIVATE .)
endfunction()

# The files of a folder include the same headers, so they are compiled and linted as one.
function(kerntab_group target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

kerntab_library(kerntab products/rings.cpp products/floats.cpp)
kerntab_group(kerntab_kerntab program)
set_source_files_properties(products/rings.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
target_link_libraries(kerntab_kerntab PUBLIC kerntab::core OpenSSL::Crypto Threads::Threads ${CMAKE_DL_LIBS}
                      PRIVATE LAPACK::LAPACK BLAS::BLAS Iconv::Iconv)

find_path(KERNTAB_MSGPACK_INCLUDE msgpack.hpp)
if(KERNTAB_MSGPACK_INCLUDE)
  kerntab_library(encoding)
  kerntab_group(kerntab_encoding party)
  target_link_libraries(kerntab_encoding PUBLIC kerntab::kerntab)
  target_include_directories(kerntab_encoding SYSTEM PUBLIC $<BUILD_INTERFACE:${KERNTAB_MSGPACK_INCLUDE}>)
else()
  message(STATUS "kerntab: msgpack-cxx was not found, so kerntab::encoding is left out")
endif()

if(gRPC_FOUND AND TARGET kerntab_encoding)
  kerntab_library(net net/grpc_transport.cpp)
  target_link_libraries(kerntab_net PUBLIC kerntab::encoding gRPC::grpc++ PRIVATE OpenSSL::Crypto)
elseif(KERNTAB_WITH_NET)
  message(STATUS "kerntab: gRPC was not found, so kerntab::net is left out")
endif()

# kerntab_rows(library name session kernels shards options...) adds shards to a library.
function(kerntab_rows library name session kernels shards)
  kerntab_add_kernels(kerntab_${name} OBJECT HEADER rows/sessions.hpp SESSION kerntab::detail::${session}
                      KERNELS ${kernels} SHARDS ${shards})
  target_link_libraries(kerntab_${name} PRIVATE kerntab::kerntab)
  target_compile_options(kerntab_${name} PRIVATE ${ARGN})
  set_target_properties(kerntab_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:kerntab_${name}>)
endfunction()

set(beyond kerntab::detail::ops::beyond_builtin)
kerntab_library(builtin rows/builtin_trace.cpp)
kerntab_library(math_compiled rows/math_trace.cpp)
kerntab_rows(kerntab_math_compiled math_run library_session kerntab::detail::all_but_loops_of<${beyond}> 1 ${KERNTAB_QUICK_BUILD})
kerntab_rows(kerntab_math_compiled math_loops library_session kerntab::detail::loops_of<${beyond}> 1)
kerntab_rows(kerntab_builtin builtin_run library_session kerntab::builtin 1)
set_source_files_properties(rows/builtin_trace.cpp rows/math_trace.cpp rows/math_codecs.cpp PROPERTIES COMPILE_OPTIONS
                            ${KERNTAB_QUICK_BUILD})
target_link_libraries(kerntab_builtin PUBLIC kerntab::kerntab)
target_link_libraries(kerntab_math_compiled PUBLIC kerntab::builtin)
if(TARGET kerntab_encoding)
  target_sources(kerntab_math_compiled PRIVATE rows/math_codecs.cpp)
  target_include_directories(kerntab_math_compiled SYSTEM PRIVATE ${KERNTAB_MSGPACK_INCLUDE})
endif()

if(KERNTAB_BUILD_PROGRAM AND has_generator)
  add_subdirectory(commands)
endif()
