target_compile_definitions(${TEST} PRIVATE FARPLANE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
