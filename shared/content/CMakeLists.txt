pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
target_link_libraries(${LAYER} PRIVATE PkgConfig::sodium)
