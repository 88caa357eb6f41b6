"""Untrusted search for proofs. Whatever it finds is a kernel theorem."""
