"""Three views of a line of moves. All draw from `steps`, and none knows the rules."""
