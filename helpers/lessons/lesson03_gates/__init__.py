"""Lesson 3: logic gates."""
