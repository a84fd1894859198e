"""Finding and running a student's program, and finding the smallest table that it gets wrong."""
