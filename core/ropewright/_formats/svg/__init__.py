"""What an SVG drawing shows, as painted areas."""
