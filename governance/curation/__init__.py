"""`gov curate`: which records have stopped being true, or of use."""
