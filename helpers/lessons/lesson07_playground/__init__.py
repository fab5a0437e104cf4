"""Lesson 7: the playground."""
