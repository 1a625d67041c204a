"""Questions about the exact models of CPython, from programs and from people."""
