language: python
# It has no `imports`, since a module that is handed the subparsers need not import it.
router_names: '.*'
routers:
  - call: ArgumentParser
    type: [ArgumentParser, _SubParsersAction]
    path: prog
  - call: add_subparsers
    on_router: true
surfaces:
  - kind: command
    call: add_parser
    on_router: true
    nests: true
    path: [0, name]
    handler: [set_defaults.func, set_defaults.handler, set_defaults.fn, set_defaults.run, set_defaults.callback]
examples:
  - files:
      shop.py: |
        import argparse

        def close(arguments): ...
        def export(arguments): ...

        def main():
            parser = argparse.ArgumentParser(prog="shop")
            commands = parser.add_subparsers(dest="command")
            orders = commands.add_parser("orders").add_subparsers()
            closing = orders.add_parser("close")
            closing.set_defaults(func=close)
            commands.add_parser("export")
            commands.add_parser("version")
            arguments = parser.parse_args()
            if arguments.command == "export":
                export(arguments)
    surfaces:
      - command shop orders close -> close
      - command shop export -> export
      - command shop version
