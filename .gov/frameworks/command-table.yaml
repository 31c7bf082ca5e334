# yaml-language-server: $schema=../schemas/framework.json
# The table in governance/cli/commands.py, whose groups come from its own `_group`.
language: python
program: gov
routers:
  - call: _group
mounts:
  - call: add_typer
    on_router: true
    path: name
    children: 0
surfaces:
  - kind: command
    decorator: command
    on_router: true
    path: 0
    files: governance/cli/
examples:
  - files:
      governance/cli/commands.py: |
        from governance.cli import spec, trace

        def application():
            app = _group()
            app.command("trace")(trace.trace)
            story = _group()
            story.command("link")(spec.link)
            app.add_typer(story, name="spec")
      governance/cli/trace.py: "def trace(): ..."
      governance/cli/spec.py: "def link(): ..."
    surfaces:
      - command gov trace -> trace
      - command gov spec link -> link
