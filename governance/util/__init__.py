"""Small helpers that know nothing of gov."""
