"""Exact counts of the instructions that a run executes, and the reports made of them: coverage and a profile."""
