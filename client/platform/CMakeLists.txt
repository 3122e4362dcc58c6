find_package(SFML 2.5 REQUIRED COMPONENTS graphics window system)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.24)
target_link_libraries(${LAYER} PRIVATE sfml-graphics sfml-window sfml-system PkgConfig::sdl2)
if(WIN32)
    target_link_libraries(${LAYER} PRIVATE comctl32 dwmapi hid imm32)
    return()
endif()

pkg_check_modules(x11 REQUIRED IMPORTED_TARGET GLOBAL x11 xi xkbcommon gl)
target_link_libraries(${LAYER} PRIVATE PkgConfig::x11)

# Xlib defines macros, such as None, that break SFML's headers in the same unit.
file(GLOB x11_sources CONFIGURE_DEPENDS *_x11.cpp)
set_source_files_properties(${x11_sources} TARGET_DIRECTORY ${LAYER} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
