# Its distance loops run for every contact of every snapshot, and GCC vectorises them only at -O3.
set_source_files_properties(replication/interest.cpp TARGET_DIRECTORY ${LAYER}
    PROPERTIES COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>)
