"""Lesson 6: full training."""
