# cmake -DOBJECT=in.o -DOUTPUT=out.o [-DNM=...] [-DOBJCOPY=...] [-DOBJDUMP=...] -P kerntab_isolate.cmake
#
# Makes an ELF object that was compiled with its own -m flags safe to link. The linker keeps one copy
# of each inline function and template for the whole program, and that may be this object's. So those
# get names of their own, as do the constants that could point to them.
cmake_minimum_required(VERSION 3.22)
foreach(tool NM OBJCOPY OBJDUMP)
  if(NOT ${tool})
    string(TOLOWER ${tool} ${tool})
  endif()
endforeach()

execute_process(COMMAND ${NM} --format=sysv --debug-syms --defined-only ${OBJECT} OUTPUT_VARIABLE listing
                COMMAND_ERROR_IS_FATAL ANY)
if(listing MATCHES "_GLOBAL__sub_I|__cxx_global_var_init")
  message(FATAL_ERROR "kerntab: ${OBJECT} has a global with a constructor, which would run with its -m flags on "
                      "every processor. Move the global to another file. <iostream> may have one too.")
endif()

file(SHA1 ${OBJECT} suffix)
string(SUBSTRING ${suffix} 0 8 suffix)
string(REPLACE " " "" listing "${listing}")
string(REPLACE "\n" ";" lines "${listing}")
# The columns are the name, the value, the class, the type, the size, the line and the section.
list(FILTER lines INCLUDE REGEX "^[^|]+\\|[^|]*\\|(W\\||n\\||[Vu]\\|.*\\|\\.data\\.rel\\.ro)")
# A type keeps its identity, and the rows of a shard are what other files call.
list(FILTER lines EXCLUDE REGEX "^_ZTI|^_ZN7kerntab6detail31compiled_by_kerntab_add_kernels")
list(TRANSFORM lines REPLACE "\\|.*" "" OUTPUT_VARIABLE renamed)
list(REMOVE_DUPLICATES renamed)

# A variable that can change must stay one for the whole program, so it cannot be renamed.
execute_process(COMMAND ${OBJDUMP} -r ${OBJECT} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "[][]" "" listing "${listing}")
string(REGEX MATCHALL "FOR \\.t?data\\.[^\n]+(\n[^\n]+)+" sections "${listing}")
list(FILTER sections EXCLUDE REGEX "^FOR \\.data\\.rel(\\.ro|\\.local:|:)")
foreach(section IN LISTS sections)
  string(REGEX MATCHALL "[^ \n+]+" words "${section}")
  list(GET words 1 variable)
  foreach(word IN LISTS words)
    if(word IN_LIST renamed OR word MATCHES "^\\.text")
      message(FATAL_ERROR "kerntab: ${OBJECT} has an inline or static variable that leads to its own code, which "
                          "other files could then run. Define it in a file without -m flags. It is ${variable} ${word}")
    endif()
  endforeach()
endforeach()

list(TRANSFORM renamed REPLACE ".+" "\\0 \\0.tuned${suffix}\n")
file(WRITE ${OUTPUT}.names "# Old and new names\n" ${renamed})
execute_process(COMMAND ${OBJCOPY} --redefine-syms=${OUTPUT}.names ${OBJECT} ${OUTPUT} COMMAND_ERROR_IS_FATAL ANY)
