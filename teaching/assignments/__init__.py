"""One master for each assignment. docs/homework.md says how to write one."""
