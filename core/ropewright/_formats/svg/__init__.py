"""The import of SVG drawings, which works out what they show as painted areas."""
