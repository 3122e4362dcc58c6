find_package(ZLIB REQUIRED)
target_link_libraries(${LAYER} PRIVATE ZLIB::ZLIB)

add_executable(farplane-directory main.cpp)
target_link_libraries(farplane-directory PRIVATE ${LAYER})
