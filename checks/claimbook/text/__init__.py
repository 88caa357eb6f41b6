"""The text language: reading it, and printing terms in it."""
