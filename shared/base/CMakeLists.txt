snake_library(snake_base SOURCES text.cpp PRIVATE PkgConfig::utf8proc fmt::fmt)
