"""Finds the ways into a product, and the code that frameworks run by convention, from descriptions of frameworks."""
