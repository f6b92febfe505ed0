"""Events and triggers, threads and their plots, people, creditors and the oracle."""
