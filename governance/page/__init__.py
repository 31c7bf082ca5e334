"""The HTML page of `gov report`: what it holds, and the files that draw it."""
