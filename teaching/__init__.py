"""What only an instructor needs. It is in no download for students, and not in the wheel."""
