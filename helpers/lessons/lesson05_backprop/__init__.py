"""Lesson 5: backprop."""
