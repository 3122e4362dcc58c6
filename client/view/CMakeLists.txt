find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
target_link_libraries(${LAYER} PRIVATE fmt::fmt hwy::hwy)

# A new kind of contact, event or pickup must not compile until the switches here say how it is drawn and heard.
target_compile_options(${LAYER} PRIVATE -Werror=switch)
