add_executable(menu-probe menu_probe.cpp)
target_link_libraries(menu-probe PRIVATE client_browser)

add_executable(peers-probe peers_probe.cpp)
target_link_libraries(peers-probe PRIVATE shared_net)
