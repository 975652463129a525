snake_test(wire SOURCES archive_test.cpp cipher_test.cpp released_test.cpp LINK snake_net)
