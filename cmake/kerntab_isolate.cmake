# cmake -DOBJECT=in.o -DOUTPUT=out.o [-DNM=nm] [-DOBJCOPY=objcopy] -P kerntab_isolate.cmake
#
# Makes an ELF object that was compiled with its own -m flags safe to link. The linker keeps one copy
# of each inline function and template for the whole program, and that may be this object's. So those
# get names of their own, as do the constants that could point to them.
cmake_minimum_required(VERSION 3.22)
if(NOT NM)
  set(NM nm)
endif()
if(NOT OBJCOPY)
  set(OBJCOPY objcopy)
endif()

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
list(FILTER lines INCLUDE REGEX "^_Z[^|]*\\|[^|]*\\|(W\\||n\\||[Vu]\\|.*\\|\\.data\\.rel\\.ro)")
# A type keeps its identity, and the rows of a shard are what other files call.
list(FILTER lines EXCLUDE REGEX "^_ZTI|^_ZN7kerntab6detail31compiled_by_kerntab_add_kernels")
list(TRANSFORM lines REPLACE "^([^|]*)\\|.*" "\\1 \\1.tuned${suffix}")
list(REMOVE_DUPLICATES lines)
list(JOIN lines "\n" names)
file(WRITE ${OUTPUT}.names "${names}\n")
execute_process(COMMAND ${OBJCOPY} --redefine-syms=${OUTPUT}.names ${OBJECT} ${OUTPUT} COMMAND_ERROR_IS_FATAL ANY)
