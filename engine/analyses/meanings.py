"""What the columns mean that the tables of several analyses share."""

from engine.support.messages import Message

LOW, HIGH = Message("The lower end of its 95% range."), Message("The upper end of its 95% range.")
