# Model-labelled statuses of public ADRs, by how each file's name starts. A record that is not listed is active.
# One that is on trial, or superseded only in part, counts as active. `records` is how many decisions the folders or
# logs hold, where that was counted. A log's entry is named as in its `source`.
Codeit-AI10-Part4-3Team+AI10-Part4-3Team-Advanced-Project:
  folders: [docs/adr]
  proposed: ["0006", "0007", "0013", "0014", "0015", "0018"]
  template: ["0000"]
DavidAucancela+KOS:
  folders: [docs/adr]
  template: ["0000"]
EntityProcess+agentv:
  folders: [docs/adr]
  proposed: [0002-keep-ha, 0009-keep-be]
  deprecated: [0001-keep-ph, 0003-keep-op]
Guyot-Bertrand+sub-edit:
  folders: [docs/adr]
  template: ["0000"]
StefanMoCoAt+Meldestelle:
  folders: [docs/01_Architecture/adr]
  template: [0000-adr-template]
aloekun+claude-code-hook-test:
  folders: [docs/adr]
  rejected: [adr-046, adr-047]
  deprecated: [adr-003]
mzlin2020+mingAgent:
  folders: [docs/adr]
  deprecated: ["0030", "0031", "0034", "0035", "0036"]
  template: ["0000"]
watchout+hotel-kanri:
  folders: [docs/adr, docs/01_systems/saas/adr]
1cgeo+controle_acervo:
  folders: [docs/decisoes.md]
  records: 323
DNUM-SocialGouv+1j1s-front:
  folders: [docs/docs/adr]
  records: 27
  proposed: ["2023-08-01"]
alphagov+govuk-infrastructure:
  folders: [docs/architecture/decisions]
  records: 24
  deprecated: ["0007"]
  template: ["0000"]
celestiaorg+celestia-app:
  folders: [docs/architecture]
  records: 27
  proposed: [adr-018, adr-025, adr-027, adr-028, adr-draft]
  deprecated: [adr-005, adr-009]
cosmos+interchain-security:
  folders: [docs/docs/adrs]
  records: 21
  proposed: [adr-011, adr-016, adr-021, adr-022]
  rejected: [adr-007, adr-012]
  deprecated: [adr-003, adr-009]
  template: [intro, adr-template]
karalisweb+timetracker:
  folders: [docs/orchestration/DECISIONS.md]
  records: 11
  proposed: ["DECISIONS.md#p-"]
leandr92+1cai-public:
  folders: [docs/architecture/adr]
  records: 6
  proposed: [ADR-0002, ADR-0003, ADR-0004, ADR-0005]
luanalves+realestate_backend:
  folders: [docs/adr]
  records: 29
  proposed: [ADR-012, ADR-013, ADR-017]
# At the parent of commit 3b74793.
rjcorwin+mew-protocol:
  folders: [spec/v0.1/decisions, spec/v0.2/decisions, spec/v0.4/decisions]
  records: 26
  proposed: [002-orch, 002-resp]
  rejected: [001-d4n, 001-h9j, 002-a3j, 001-ren, 001-wcm, 002-dsa, 002-join, 003-ctx, 009-gate]
  deprecated: [004-j99, 005-38e]
wleggette+mailsort:
  folders: [docs/dev/decisions.md]
  records: 20
