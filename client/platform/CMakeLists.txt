find_package(SFML 2.5 REQUIRED COMPONENTS graphics window audio system)
find_package(X11 REQUIRED)
target_link_libraries(${LAYER} PRIVATE sfml-graphics sfml-window sfml-audio sfml-system X11::X11)
