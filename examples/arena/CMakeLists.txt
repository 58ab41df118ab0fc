add_executable(gametags_arena arena.c cast.c crowd.c fight.c main.c questions.c sentry.c squads.c)
gametags_configure(gametags_arena)
target_link_libraries(gametags_arena PRIVATE gametags::gametags gametags::io)
target_compile_definitions(gametags_arena PRIVATE "ARENA_PROJECT=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
