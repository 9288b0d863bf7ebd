"""House rules for Quash and Quicky: what a rule is, and the machinery that runs it."""
