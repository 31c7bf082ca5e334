"""`gov inventory`, `gov dupes` and `gov trace --suggest`."""
