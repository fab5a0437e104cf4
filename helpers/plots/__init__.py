"""The course's pictures. A drawing is a plain function that adds to a Scene through a Panel.

Two painters turn a Scene into pixels: painter.js in the browser, and files.py with matplotlib.
"""
