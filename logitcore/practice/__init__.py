"""Typed answers, and the questions that ask for them."""
