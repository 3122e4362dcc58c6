target_link_libraries(${BENCH} PRIVATE tests_support server_match client_session)
