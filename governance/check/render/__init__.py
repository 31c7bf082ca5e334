"""The results of the checks, in each output format."""
