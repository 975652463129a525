// What Asio has no name for, and each system does in its own way. Whatever does not apply to a socket is ignored.
#pragma once

namespace snake::tcp {

// Before it is bound. The port can be had again at once after a restart, but not by a second server meanwhile. Only
// its owner can open a Unix socket.
void prepare_listener(int socket);

// Acks what comes next at once.
void ack_at_once(int socket);

// Keeps the system from buffering much more than this for a peer that does not read.
void limit_unsent(int socket, int bytes);

// True if the system holds bytes that it could not send yet. Windows does not tell.
bool has_unsent(int socket);

}  // namespace snake::tcp
