pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET GLOBAL icu-i18n icu-uc)
target_link_libraries(${LAYER} PRIVATE PkgConfig::utf8proc PkgConfig::icu)
