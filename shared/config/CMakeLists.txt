find_package(tomlplusplus REQUIRED)
find_package(CLI11 REQUIRED)
target_link_libraries(${LAYER} PUBLIC CLI11::CLI11 PRIVATE tomlplusplus::tomlplusplus)
