target_link_libraries(${TEST} PRIVATE PkgConfig::enet)
