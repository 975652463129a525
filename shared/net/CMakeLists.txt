snake_library(snake_net SOURCES address.cpp link.cpp multiplexer.cpp PUBLIC snake_base PRIVATE fmt::fmt)
