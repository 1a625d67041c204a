"""Plans a run and drives the measuring program. Writes a run folder's manifest and raw results."""
