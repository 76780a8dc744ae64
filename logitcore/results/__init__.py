"""What a fit says about a design, in the table's own names."""
