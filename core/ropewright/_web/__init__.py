"""The rules in JavaScript, and games as web pages."""
