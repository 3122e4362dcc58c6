# At -O2 alone, GCC leaves a loop scalar unless it knows its length.
target_compile_options(${LAYER} PRIVATE -ftree-vectorize)
