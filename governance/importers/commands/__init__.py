"""`gov import`: gives imported items their IDs, checks them and writes them."""
