"""What gets a program rejected before its logic can be judged, and ways to step around it."""
