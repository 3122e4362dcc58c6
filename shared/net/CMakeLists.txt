include(enet.cmake)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
target_link_libraries(${LAYER} PRIVATE enet::enet PkgConfig::sodium)
if(WIN32)
    target_link_libraries(${LAYER} PRIVATE ws2_32 iphlpapi)
endif()

set(FARPLANE_DIRECTORY "" CACHE STRING "The URL of a directory of servers to build in")
set_source_files_properties(built_in_directory.cpp TARGET_DIRECTORY ${LAYER}
    PROPERTIES COMPILE_DEFINITIONS FARPLANE_DIRECTORY="${FARPLANE_DIRECTORY}")
