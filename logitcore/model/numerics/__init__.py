"""What makes the method fast and safe in floating point. Nothing here knows a lesson."""
