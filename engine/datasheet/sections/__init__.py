"""The sections that follow page one."""
