"""Answering questions at the table, from the converted entries."""
