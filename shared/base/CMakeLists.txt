snake_library(snake_base SOURCES date.cpp sentence.cpp text.cpp word_list.cpp PRIVATE PkgConfig::utf8proc fmt::fmt)
