target_link_libraries(${TEST} PRIVATE server_host client_session)
