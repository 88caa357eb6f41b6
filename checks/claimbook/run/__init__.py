"""Finding claims, deciding them in worker processes, and caching the results."""
