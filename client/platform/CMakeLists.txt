find_package(SFML 2.5 REQUIRED COMPONENTS graphics window audio system)
find_package(X11 REQUIRED)
target_link_libraries(${LAYER} PRIVATE sfml-graphics sfml-window sfml-audio sfml-system X11::X11)

# Xlib defines macros, such as None, that break SFML's headers in the same unit.
set_source_files_properties(display.cpp TARGET_DIRECTORY ${LAYER} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
