add_executable(gametags_rules main.c)
gametags_configure(gametags_rules)
target_link_libraries(gametags_rules PRIVATE gametags::project)
