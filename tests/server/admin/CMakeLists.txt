target_link_libraries(${TEST} PRIVATE tests_support server_match client_session)
