# Writes to OUTPUT a version script that hides what the shards in OBJECTS define, besides their rows.
# A user's own data stays in sight, since hiding it could split a singleton in two.
execute_process(COMMAND ${NM} --defined-only --extern-only ${OBJECTS} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " [TW] [^\n]+| [A-Za-z] _Z[A-Z]*7kerntab6detail[^\n]+" hidden "${symbols}")
list(FILTER hidden EXCLUDE REGEX compiled_by_kerntab_add_kernels)
list(TRANSFORM hidden REPLACE "^ . ([^ ]+)$" "\\1")
list(REMOVE_DUPLICATES hidden)
list(JOIN hidden ";\n" lines)
file(WRITE ${OUTPUT} "{\nlocal:\n${lines};\n};\n")
