"""The mathematics. Everything here takes arrays and knows nothing of tables or pages."""
