language: python
imports: [click, rich_click, asyncclick, cloup, flask.cli]
manifests:
  pyproject.toml: &click '(?i)\b(?:click|flask)\b'
  setup.py: *click
  requirements*.txt: *click
router_names: '.*'
routers:
  - decorator: group
    on_router: true
    unless: {self: '^(?:\w*click|cloup)\.'}
    path: &name [0, name]
    default_path: '{name}'
    rename: &dashes [{from: '_(?:command|cmd|group|grp)$'}, {from: _, to: '-'}]
  - decorator: group
    call: [Group, AppGroup]
    path: *name
    default_path: '{name}'
    rename: *dashes
mounts:
  - call: add_command
    on_router: true
    path: [1, name]
    replaces: true
    children: [0, cmd]
surfaces:
  - kind: command
    decorator: command
    path: *name
    default_path: '{name}'
    rename: *dashes
  - kind: command
    decorator: command
    on_router: true
    unless: {self: '\w\.cli\.command'}
    path: *name
    default_path: '{name}'
    rename: *dashes
support:
  - decorator: group
  - decorator: [group, result_callback]
    on_router: true
examples:
  - files:
      pyproject.toml: |
        [project.scripts]
        shop = "shop.cli:cli"
      shop/cli.py: |
        import click
        from shop.export import export_all

        @click.group()
        def cli(): ...

        @cli.group("orders")
        def orders_group(): ...

        @orders_group.command()
        def close_old(): ...

        cli.add_command(export_all, name="export")
      shop/export.py: |
        import click

        @click.command()
        def export_all(): ...
    surfaces:
      - command shop orders close-old -> close_old
      - command shop export -> export_all
    support: [cli, orders_group]
