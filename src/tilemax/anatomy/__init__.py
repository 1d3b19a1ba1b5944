"""What a program's parts and variables are, from the values that it was seen to hold."""
