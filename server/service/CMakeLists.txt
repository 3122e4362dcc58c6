find_package(prometheus-cpp REQUIRED)
# The thread pool in newer versions of httplib's header calls OpenSSL.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib libcrypto)
pkg_check_modules(systemd REQUIRED IMPORTED_TARGET libsystemd)
target_link_libraries(${LAYER} PUBLIC prometheus-cpp::core PRIVATE PkgConfig::httplib PkgConfig::systemd)
