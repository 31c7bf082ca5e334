language: python
imports: [typer]
manifests:
  pyproject.toml: &typer '(?i)\btyper\b'
  requirements*.txt: *typer
router_names: '\w*app'
routers:
  - call: Typer
    type: Typer
    path: name
mounts:
  - call: add_typer
    on_router: true
    path: name
    replaces: true
    children: 0
surfaces:
  - kind: command
    decorator: command
    on_router: true
    path: [0, name]
    default_path: '{name}'
    rename: [{from: _, to: '-'}]
  - kind: command
    call: run
    handler: 0
support:
  - decorator: callback
    on_router: true
examples:
  - files:
      shop.py: |
        import typer

        app = typer.Typer()
        orders = typer.Typer()
        app.add_typer(orders, name="orders")

        @app.callback()
        def options(): ...

        @orders.command()
        def close_old(): ...

        def export(): ...
        app.command("dump")(export)
    surfaces:
      - command shop orders close-old -> close_old
      - command shop dump -> export
    support: [options]
