# The transports under a match.
