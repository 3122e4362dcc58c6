find_package(nlohmann_json REQUIRED)
find_package(prometheus-cpp REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
target_link_libraries(${LAYER} PRIVATE nlohmann_json::nlohmann_json prometheus-cpp::core PkgConfig::httplib)
