"""The `strdict` command: builds and drives the measuring program, and reads what it measured."""
