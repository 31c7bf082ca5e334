language: python
program: shop
surfaces:
  - {kind: command, table: COMMANDS, path: 0, handler: 1}
examples:
  - files: {cli.py: "def pay(): ...\nCOMMANDS = {'pay': pay}\n"}
    surfaces: [command shop pay -> pay]
