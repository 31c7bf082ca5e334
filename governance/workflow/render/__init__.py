"""A task's status and its pull request's body."""
