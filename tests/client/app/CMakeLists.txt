target_compile_definitions(${TEST} PRIVATE SAMPLE_REPLAY="${PROJECT_SOURCE_DIR}/tests/shared/replay/format_1.fpr")
