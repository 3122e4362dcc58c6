target_link_libraries(${TEST} PRIVATE client_ui PkgConfig::sdl2)
