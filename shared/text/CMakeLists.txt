pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
target_link_libraries(${LAYER} PRIVATE PkgConfig::utf8proc)
