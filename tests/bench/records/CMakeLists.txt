target_link_libraries(${BENCH} PRIVATE tests_rig server_host)
