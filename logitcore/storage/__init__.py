"""What users keep: links and saved work, and every key in them."""
