"""Lesson 0: slopes, arrays and shapes."""
