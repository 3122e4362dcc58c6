target_link_libraries(${TEST} PRIVATE tests_rig)
target_compile_definitions(${TEST} PRIVATE REPORT_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
