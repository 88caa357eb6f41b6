"""Definitions and proved lemmas that claims share, written as claims are. Import them from their modules."""
