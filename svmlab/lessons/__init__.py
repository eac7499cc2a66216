"""Small pieces of mathematics, each of which serves one figure."""
