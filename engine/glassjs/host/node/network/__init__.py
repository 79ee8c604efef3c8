"""The network under `net`, `tls` and `http`: sockets in the reactor, TLS, and the syntax of HTTP/1.1."""
