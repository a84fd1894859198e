"""Trees as files and as rules."""
