"""Turns the surfaces that have no story into a worksheet, and the filled-in worksheet into specs and markers."""
