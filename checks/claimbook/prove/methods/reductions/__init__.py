"""Methods that trade an inequality for easier ones, and hand those back to the portfolio."""
