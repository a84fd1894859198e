"""Trees as text, saved models, rules and code. The README here describes each format."""
