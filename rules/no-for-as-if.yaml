# yaml-language-server: $schema=../.gov/schemas/rule.json
text: Do not write a `for` that only returns or raises on its first item. Test for the item with an `if`.
why: The loop says "each", and means "if there is one".
paths: [governance/]
detect:
  - language: python
    regex: '(?m)^ *for [^\n]*:\n +(?:return|raise)\b'
    bad: "for fault in faults:\n    raise Refused(fault)"
    good: "if faults:\n    raise Refused(faults[0])"
