target_link_libraries(${TEST} PRIVATE enet::enet)
