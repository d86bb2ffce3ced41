"""The code that makes, takes in, runs, marks and returns the homework."""
