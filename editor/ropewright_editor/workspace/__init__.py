"""The open tabs, the actions, the docks and the preferences, on which every feature builds."""
