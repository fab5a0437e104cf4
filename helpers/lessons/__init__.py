"""The course's content: a folder for each lesson, with its labs and its exercises."""
