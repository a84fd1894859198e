"""CSV files, whose layout must be found before their columns can be read."""
