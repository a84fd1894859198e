"""Generated data in the layout of the course's files: exams, and small tables to find bugs."""
