"""Tables: reading ARFF and CSV files, and dividing their rows."""
