pkg_check_modules(sqlite3 REQUIRED IMPORTED_TARGET GLOBAL sqlite3>=3.37)
target_link_libraries(${LAYER} PRIVATE PkgConfig::sqlite3)
