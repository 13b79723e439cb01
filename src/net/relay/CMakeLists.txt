# The relay, and the transport that goes through one.
