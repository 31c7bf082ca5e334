"""A task's state, plan and test lock: what checks and briefings read of it."""
