pkg_check_modules(enet REQUIRED IMPORTED_TARGET GLOBAL libenet)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
target_link_libraries(${LAYER} PRIVATE PkgConfig::enet PkgConfig::sodium)

set(FARPLANE_DIRECTORY "" CACHE STRING "The URL of a directory of servers to build in")
set_source_files_properties(built_in_directory.cpp TARGET_DIRECTORY ${LAYER}
    PROPERTIES COMPILE_DEFINITIONS FARPLANE_DIRECTORY="${FARPLANE_DIRECTORY}")

# enet_platform.cpp replaces ENet's socket calls, which works only if the library lets a program's definitions win.
if(NOT CMAKE_CROSSCOMPILING)
    include(CheckSourceRuns)
    set(CMAKE_REQUIRED_LIBRARIES PkgConfig::enet)
    check_source_runs(CXX [[
        #include <enet/enet.h>
        extern "C" ENetSocket enet_socket_create(ENetSocketType) { return 0x7FFFFFFF; }
        int main() { return enet_host_create(nullptr, 1, 1, 0, 0)->socket == 0x7FFFFFFF ? 0 : 1; }
    ]] ENET_TAKES_OUR_SOCKET)
    if(NOT ENET_TAKES_OUR_SOCKET)
        message(FATAL_ERROR "This ENet calls its own socket functions, as it does when linked with "
            "-Bsymbolic-functions. Build ENet as a static library without unix.c, and name it in PKG_CONFIG_PATH.")
    endif()
endif()
