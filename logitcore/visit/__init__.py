"""One visitor: what they have in the app, and how it comes and goes."""
