# Model-labelled statuses of public ADRs, by how each file's name starts. A record that is not listed is active.
# One that is on trial, or superseded only in part, counts as active.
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
