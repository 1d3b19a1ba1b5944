"""tilemax inside the web page: a `Runner` on its workers, and what its views ask for."""
