"""ID3 as the textbook has it, complete by itself. Start with grow.py."""
