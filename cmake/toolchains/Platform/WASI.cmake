# WASI needs no settings, but CMake warns of a system that has no such file.
