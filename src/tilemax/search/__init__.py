"""The search: `driver` asks the questions, `ladder` splits them up, and the engines answer."""
