find_package(hwy REQUIRED)
find_package(PNG REQUIRED)
target_link_libraries(${TEST} PRIVATE hwy::hwy PNG::PNG)
