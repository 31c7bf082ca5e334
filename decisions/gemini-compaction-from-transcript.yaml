# yaml-language-server: $schema=../.gov/schemas/decision.json
question: How does gov learn that Gemini CLI compacted a conversation?
recommendation: From the removal of messages in its transcript, and from PreCompress only when its trigger is manual
wrong_pattern:
  - approach: Taking every PreCompress event for a compaction. It fires before each request, so records are sent again and again.
  - approach: Ignoring automatic compaction. The rules are then lost from a long conversation.
paths:
  - governance/agents/**
date: "2026-12-25"
searched:
  - capture-needs-consent
  - task-return
  - rules-over-one-expression-form
