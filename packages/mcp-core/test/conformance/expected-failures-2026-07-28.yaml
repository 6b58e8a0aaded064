server:
  # A single JSON answer has no room for notifications. Progress is served over stdio.
  - tools-call-with-progress
