"""What every command starts from: the repository, its cache and its records."""
