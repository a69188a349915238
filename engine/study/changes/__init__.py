"""What differs between a study and the one that it revises."""
