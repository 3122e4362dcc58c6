find_package(fmt REQUIRED)
target_link_libraries(${LAYER} PRIVATE fmt::fmt)
