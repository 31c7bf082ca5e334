"""`gov spec`: writes stories, and ties code and tests to them."""
