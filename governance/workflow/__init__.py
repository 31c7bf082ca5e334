"""`gov task`: carries a task through its steps and gates."""
