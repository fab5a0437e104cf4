"""backprop-course site: the course as a static site."""
