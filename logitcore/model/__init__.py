"""The mathematics, on arrays. Read rows.py, likelihood.py and newton.py first: they are the whole method."""
