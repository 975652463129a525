snake_library(snake_base SOURCES files.cpp text.cpp PRIVATE PkgConfig::utf8proc fmt::fmt)
