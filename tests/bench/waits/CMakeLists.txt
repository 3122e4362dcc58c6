target_link_libraries(${BENCH} PRIVATE tests_support server_admin client_session client_browser)
