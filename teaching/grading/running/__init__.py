"""Running a student's code in a process of its own, and bringing back plain values."""
