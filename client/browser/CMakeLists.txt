pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc)
target_link_libraries(${LAYER} PRIVATE PkgConfig::httplib PkgConfig::miniupnpc)
