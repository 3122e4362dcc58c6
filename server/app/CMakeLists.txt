pkg_check_modules(systemd REQUIRED IMPORTED_TARGET libsystemd)
target_link_libraries(${LAYER} PRIVATE PkgConfig::systemd)
