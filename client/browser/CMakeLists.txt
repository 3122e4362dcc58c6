pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc)
target_link_libraries(${LAYER} PRIVATE PkgConfig::miniupnpc)
