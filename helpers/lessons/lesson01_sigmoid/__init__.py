"""Lesson 1: the sigmoid."""
