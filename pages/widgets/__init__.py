"""What several pages share: the router, the visitor's state, and the things that they all draw."""
