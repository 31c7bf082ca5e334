# yaml-language-server: $schema=.gov/schemas/settings.json
version: 1
exclude: [tests/format_1/, tests/format_2/]
severity:
  unclaimed: error
