server:
  # In this revision these need an event stream or a session, and the HTTP transport has neither.
  - tools-call-with-progress
  - tools-call-with-logging
  - logging-set-level
  - tools-call-sampling
  - tools-call-elicitation
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  - resources-subscribe
  - resources-unsubscribe
  - server-sse-multiple-streams
