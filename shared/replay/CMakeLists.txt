pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
target_link_libraries(${LAYER} PRIVATE PkgConfig::zstd Threads::Threads)
