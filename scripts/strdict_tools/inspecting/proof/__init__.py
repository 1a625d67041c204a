"""The evidence that the exact models agree with real interpreters."""
