# SFML 3 renamed its components and targets, and neither version accepts a request for the other.
find_package(SFML 3 QUIET COMPONENTS Graphics Window System)
if(SFML_FOUND)
    target_link_libraries(${LAYER} PRIVATE SFML::Graphics SFML::Window SFML::System)
else()
    find_package(SFML 2.5 REQUIRED COMPONENTS graphics window system)
    target_link_libraries(${LAYER} PRIVATE sfml-graphics sfml-window sfml-system)
endif()

pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.24)
target_link_libraries(${LAYER} PRIVATE PkgConfig::sdl2)
if(WIN32)
    target_link_libraries(${LAYER} PRIVATE comctl32 dwmapi hid imm32)
endif()
if(WIN32 OR APPLE)
    return()
endif()

pkg_check_modules(x11 REQUIRED IMPORTED_TARGET GLOBAL x11 xi xkbcommon gl)
target_link_libraries(${LAYER} PRIVATE PkgConfig::x11)

# Xlib defines macros, such as None, that break SFML's headers in the same unit.
file(GLOB x11_sources CONFIGURE_DEPENDS *_x11.cpp)
set_source_files_properties(${x11_sources} TARGET_DIRECTORY ${LAYER} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
