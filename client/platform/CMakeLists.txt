find_package(SFML 2.5 REQUIRED COMPONENTS graphics window audio system)
find_package(PNG REQUIRED)
find_package(X11 REQUIRED)
target_link_libraries(${LAYER} PRIVATE sfml-graphics sfml-window sfml-audio sfml-system PNG::PNG X11::X11)
