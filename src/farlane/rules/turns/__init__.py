"""The campaign turn, and the jobs that it offers."""
