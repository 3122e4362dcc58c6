find_package(CURL 7.85 REQUIRED)
pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc)
target_link_libraries(${LAYER} PRIVATE CURL::libcurl PkgConfig::miniupnpc)
