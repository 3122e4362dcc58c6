# Lua built as C++ raises its errors as exceptions, which run the destructors of the functions that they pass through.
pkg_check_modules(LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4-c++)
target_link_libraries(${LAYER} PRIVATE PkgConfig::LUA)
