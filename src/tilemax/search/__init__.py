"""The search: `driver` asks the questions, `scheduler` splits them up, and the engines answer."""
