"""The open project: its file, its list of levels, its panel and its commands."""
