# yaml-language-server: $schema=../schemas/dismissal.json
version: 1
kind: contradiction
ids:
  - no-tabs
  - tabs
reason: One is about Makefiles.
date: "2026-12-31"
digest: "8c2b415e9804240e"
