"""Testing other people's programs: boards that expose mistakes, running, shrinking, naming."""
