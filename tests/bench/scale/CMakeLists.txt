pkg_check_modules(bare_enet REQUIRED IMPORTED_TARGET libenet)
target_link_libraries(${BENCH} PRIVATE shared_system PkgConfig::bare_enet)
