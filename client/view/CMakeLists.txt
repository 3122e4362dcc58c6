find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
target_link_libraries(${LAYER} PRIVATE fmt::fmt hwy::hwy)
