snake_test(base SOURCES accumulator_test.cpp text_test.cpp LINK snake_base)
