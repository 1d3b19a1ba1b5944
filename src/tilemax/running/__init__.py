"""The `Runner` that builds and runs programs as processes of this machine."""
