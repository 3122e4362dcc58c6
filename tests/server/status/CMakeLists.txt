target_link_libraries(${TEST} PRIVATE tests_rig)
