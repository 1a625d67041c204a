"""What a run's numbers mean. Pure functions from a `Run` to `Finding`s and plain sentences."""
