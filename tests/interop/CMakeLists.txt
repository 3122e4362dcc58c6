add_executable(menu-probe menu_probe.cpp)
target_link_libraries(menu-probe PRIVATE client_browser)
