"""Live play, free of oTree and of sockets: the journal, sessions, seating and tables."""
