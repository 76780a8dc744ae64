"""The mathematics that only teaching needs."""
