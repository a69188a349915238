"""DAGs, CPDAGs, what the team knows about arrows, and layout for drawing."""
