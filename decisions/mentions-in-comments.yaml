# yaml-language-server: $schema=../.gov/schemas/decision.json
question: Does a regex detector's match inside a comment block a commit?
recommendation: It warns, unless the regex takes in the comment's opening or the detector's examples say otherwise.
wrong_pattern:
  - approach: Block on every match of the regex.
    seemed_right: It is what grep does.
    why_wrong: A comment that explains why the mistake is avoided would be refused as the mistake.
  - approach: Skip comments.
    why_wrong: A detector for a to-do note or a linter's suppression would silently find nothing.
paths: [governance/detectors/]
date: 2026-12-25
searched: []
