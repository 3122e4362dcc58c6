pkg_check_modules(systemd REQUIRED IMPORTED_TARGET libsystemd)
target_link_libraries(${LAYER} PRIVATE PkgConfig::systemd)

add_executable(farplane-server main.cpp)
target_link_libraries(farplane-server PRIVATE ${LAYER})
