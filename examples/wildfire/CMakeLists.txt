add_executable(gametags_wildfire main.c)
gametags_configure(gametags_wildfire)
target_link_libraries(gametags_wildfire PRIVATE gametags::gametags gametags::io)
