snake_library(snake_net SOURCES address.cpp multiplexer.cpp PUBLIC snake_base PRIVATE fmt::fmt)
