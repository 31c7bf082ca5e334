# Written by `gov install`, for `gov doctor` and `gov uninstall`.
version: 1
targets:
  - gemini
mcp:
  - gemini
made:
  - ".agents"
  - ".agents/skills"
  - ".agents/skills/gov-adopt"
  - ".agents/skills/gov-adopt/SKILL.md"
  - ".agents/skills/gov-curate"
  - ".agents/skills/gov-curate/SKILL.md"
  - ".agents/skills/gov-decide"
  - ".agents/skills/gov-decide/SKILL.md"
  - ".agents/skills/gov-lesson"
  - ".agents/skills/gov-lesson/SKILL.md"
  - ".agents/skills/gov-review"
  - ".agents/skills/gov-review/SKILL.md"
  - ".agents/skills/gov-specify"
  - ".agents/skills/gov-specify/SKILL.md"
  - ".agents/skills/gov-task"
  - ".agents/skills/gov-task/SKILL.md"
  - ".gemini"
  - ".gemini/settings.json"
  - ".gemini/settings.json#/mcpServers/gov"
  - ".gov/installed.yaml"
digests:
  ".agents/skills/gov-adopt/SKILL.md": "9873aa0346ab834b"
  ".agents/skills/gov-curate/SKILL.md": "57a0bff9ffe4756c"
  ".agents/skills/gov-decide/SKILL.md": c12457c711cd8a91
  ".agents/skills/gov-lesson/SKILL.md": d0ce5656ddc820d1
  ".agents/skills/gov-review/SKILL.md": "28bcc02976815695"
  ".agents/skills/gov-specify/SKILL.md": bc8cc065d3b0b1ac
  ".agents/skills/gov-task/SKILL.md": fa9375f4ff6d3fb7
