snake_test(protocol SOURCES archive_test.cpp cipher_test.cpp released_test.cpp LINK snake_protocol)
