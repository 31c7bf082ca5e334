version: 1
requires: "0.2"
search: {mode: lexical}
severity: {unclaimed: error}
test_command:
  - {paths: [tests/], command: python -B -m pytest -q -p no:cacheprovider tests}
