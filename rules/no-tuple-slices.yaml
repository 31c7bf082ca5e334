# yaml-language-server: $schema=../.gov/schemas/rule.json
text: Do not slice a named tuple by position. Name its fields, or give it a `key` property. For text and lists, name the length.
why: With `item[:2]` as an identity, reordering two fields silently changes what is equal.
paths: [governance/]
detect:
  - language: python
    regex: '[\w)]\[:[2-6]\]'
    bad: "same = now[:3] == test[:3]"
    good: "same = now.key == test.key"
