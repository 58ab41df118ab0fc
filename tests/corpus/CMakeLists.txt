# The runtime against what real engines wrote. The data is JSON, beside the source tree.
find_package(jansson MODULE REQUIRED)
gametags_add_test(real_queries SOURCES queries.c LIBRARIES jansson::jansson)
gametags_add_test(real_replays SOURCES replay.c LIBRARIES jansson::jansson)
